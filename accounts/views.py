from typing import Any, cast

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, logout
from django.contrib.auth import views as auth_views
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from . import forms, throttle
from .access import next_url, user_or_new_guest, visitor, with_user
from .models import Shun, User
from .signals import collecting_data, guest_merging


def _posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


@sensitive_post_parameters()
def sign_up(request: HttpRequest) -> HttpResponse:
    guest = visitor(request)
    if guest and not guest.is_guest:
        return redirect(next_url(request))
    named = guest and guest.guest_name != _("Guest")
    form = forms.SignUpForm(_posted(request), initial={"username": guest.name if guest and named else ""})
    if form.is_valid():
        throttle.SIGN_UPS.spend(throttle.address(request))
        try:
            user = form.save(User.objects.get(pk=guest.pk) if guest else None)
        except IntegrityError:
            form.add_error("username", forms.NAME_TAKEN)
        else:
            login(request, user)
            return redirect(next_url(request))
    return render(request, "accounts/sign_up.html", {"form": form, "next": next_url(request)})


def guest(request: HttpRequest) -> HttpResponse:
    form = forms.GuestForm(_posted(request))
    if form.is_valid():
        user_or_new_guest(request, form.cleaned_data["name"])
    if visitor(request):
        return redirect(next_url(request))
    return render(request, "accounts/guest.html", {"form": form, "next": next_url(request)})


class LogIn(auth_views.LoginView):
    form_class = forms.LoginForm
    template_name = "accounts/login.html"

    def form_valid(self, form: Any) -> HttpResponse:
        guest = visitor(self.request)
        response = super().form_valid(form)
        if guest and guest.is_guest:
            with transaction.atomic():
                guest_merging.send(User, guest=guest, user=form.get_user())
                User.objects.filter(pk=guest.pk).delete()
        return response


class ChangePassword(auth_views.PasswordChangeView):
    template_name = "accounts/password_change.html"

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        throttle.PASSWORD_CHECKS.spend(request.user.pk)
        return super().post(request, *args, **kwargs)

    def get_success_url(self) -> str:
        messages.success(self.request, _("Your password is changed."))
        return next_url(self.request, "settings")


class ResetPassword(auth_views.PasswordResetView):
    template_name = "accounts/password_reset.html"
    email_template_name = "accounts/reset_mail.txt"
    subject_template_name = "accounts/reset_subject.txt"

    def form_valid(self, form: Any) -> HttpResponse:
        throttle.RESETS_BY_ADDRESS.spend(throttle.address(self.request))
        throttle.RESETS_BY_EMAIL.spend(form.cleaned_data["email"].lower())
        return super().form_valid(form)


@with_user
def preferences(request: HttpRequest, user: User) -> HttpResponse:
    form = forms.PreferencesForm(_posted(request), instance=user)
    if form.is_valid():
        form.save(commit=False).save(update_fields=form.Meta.fields)
        messages.success(request, _("Your preferences are saved."))
        return redirect(next_url(request, "settings"))
    context = {"form": form, "shuns": user.shunning.select_related("other"), "next": next_url(request, "settings")}
    return render(request, "accounts/settings.html", context)


@require_POST
def choose_language(request: HttpRequest) -> HttpResponse:
    response = redirect(next_url(request))
    code = request.POST.get("language", "")
    if code in dict(settings.LANGUAGES):
        User.objects.filter(pk=request.user.pk or 0).update(language=code)
        age, secure = settings.LANGUAGE_COOKIE_AGE, settings.LANGUAGE_COOKIE_SECURE
        response.set_cookie(settings.LANGUAGE_COOKIE_NAME, code, age, secure=secure, samesite="Lax")
    return response


@sensitive_post_parameters()
@with_user
def change_email(request: HttpRequest, user: User) -> HttpResponse:
    form = forms.EmailForm(user, _posted(request), initial={"email": user.email})
    if form.is_valid():
        User.objects.filter(pk=user.pk).update(email=form.cleaned_data["email"])
        messages.success(request, _("Your e-mail address is saved."))
        return redirect("settings")
    return render(request, "accounts/email.html", {"form": form})


@require_POST
@with_user
def shun(request: HttpRequest, user: User, other_id: int) -> HttpResponse:
    other = get_object_or_404(User.objects.exclude(pk=user.pk), pk=other_id)
    how = request.POST.get("how")
    if how in ("mute", "block"):
        Shun.objects.update_or_create(user=user, other=other, defaults={"block": how == "block"})
    else:
        user.shunning.filter(other=other).delete()
    return redirect(next_url(request, "settings"))


@with_user
def download(request: HttpRequest, user: User) -> HttpResponse:
    throttle.DOWNLOADS.spend(user.pk)
    fields = [
        "name",
        "email",
        "date_joined",
        "last_login",
        "language",
        "table_form",
        *forms.PreferencesForm.Meta.fields,
    ]
    data: dict[str, Any] = {
        "account": {field: getattr(user, field) for field in fields},
        "muted_or_blocked": [{"name": s.other.name, "blocked": s.block} for s in user.shunning.select_related("other")],
    }
    for _receiver, part in collecting_data.send(User, user=user):
        data.update(cast(dict[str, Any], part))
    headers = {"Content-Disposition": content_disposition_header(True, "canasta-data.json")}
    return JsonResponse(data, headers=headers, json_dumps_params={"ensure_ascii": False})


@sensitive_post_parameters()
@with_user
def delete(request: HttpRequest, user: User) -> HttpResponse:
    form = forms.ConfirmForm(user, _posted(request))
    if form.is_valid():
        logout(request)
        user.delete()
        messages.success(request, _("Your account is deleted."))
        return redirect("home")
    return render(request, "accounts/delete.html", {"form": form})
