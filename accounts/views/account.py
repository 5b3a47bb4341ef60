from typing import Any, cast

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, logout
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from .. import downloads, forms, names, throttle
from ..access import NotInvited, carry_on, next_url, refusal, user_or_new_guest, visitor, with_user
from ..entry import logins
from ..guests import identity
from ..guests.device import Device
from ..models import Mute, User
from ..signals import account_closing, asking_for_known_name, collecting_data, renamed
from .mail import ask_to_confirm
from .shared_device import question_about


def _posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


@sensitive_post_parameters()
def sign_up(request: HttpRequest) -> HttpResponse:
    guest = visitor(request)
    if guest and not guest.is_guest:
        return redirect(next_url(request))
    name = guest.name if guest and guest.chose_name else ""
    initial = {"username": name, "invitation": request.GET.get("invitation")}
    form = forms.SignUpForm(_posted(request), initial=initial, own_name=name)
    # A form that asked about one guest says nothing of another, to whom a second tab has switched since.
    names_another = guest and request.POST.get("asked", str(guest.pk)) != str(guest.pk)
    if form.is_valid() and not names_another:
        throttle.SIGN_UPS.spend(throttle.address(request))
        is_somebody_else = "apart" in request.POST
        try:
            user = form.save(User.objects.get(pk=guest.pk) if guest and not is_somebody_else else None)
        except IntegrityError:
            form.add_error("username", forms.NAME_TAKEN)
        except ValidationError as error:
            form.add_error("invitation", error)
        else:
            if is_somebody_else:
                Device.of(request).step_aside()
            login(request, user)
            ask_to_confirm(request, user)
            return redirect(next_url(request))
    return render(request, "accounts/sign_up.html", {"form": form, "next": next_url(request)})


def guest(request: HttpRequest) -> HttpResponse:
    if settings.BY_INVITATION and not visitor(request):
        raise NotInvited
    form = forms.GuestForm(_posted(request))
    if form.is_valid():
        user_or_new_guest(request, form.cleaned_data["name"])
    if visitor(request):
        return redirect(next_url(request))
    return render(request, "accounts/guest.html", {"form": form, "next": next_url(request)})


@with_user
def rename(request: HttpRequest, user: User) -> HttpResponse:
    if request.method == "POST":
        throttle.RENAMES.spend(user.pk)  # Refused ones too, since they tell who has an account.
    form = forms.RenameForm(user, _posted(request))
    if form.is_valid():
        try:
            _rename(user, form.cleaned_data["name"])
            return carry_on(request, "settings")
        except IntegrityError:
            form.add_error("name", forms.NAME_TAKEN)
    if "HX-Request" in request.headers:
        return refusal(form)
    return render(request, "accounts/rename.html", {"form": form, "next": next_url(request, "settings")})


def _rename(user: User, name: str) -> None:
    if user.is_guest:
        identity.rename(user, name)
        return
    User.objects.filter(pk=user.pk).update(username=name, name_key=names.fold(name))
    user.refresh_from_db()
    renamed.send(User, user=user)


@with_user
def show_guest_code(request: HttpRequest, user: User) -> HttpResponse:
    if not user.is_guest:
        return redirect(next_url(request, "settings"))
    if request.method == "POST":
        request.session["guest_code"] = identity.issue_code(user)
        return redirect(request.get_full_path())
    context = {
        "code": request.session.pop("guest_code", ""),
        "minutes": identity.CODE_LIFE.seconds // 60,
        "next": next_url(request, "settings"),
    }
    return render(request, "accounts/guest_code.html", context)


@sensitive_post_parameters()
def use_guest_code(request: HttpRequest) -> HttpResponse:
    """Somebody who is logged in to an account stays so, and is asked whether the guest is the same person."""
    if request.method == "POST":
        throttle.GUEST_CODES.spend(throttle.address(request))
    form = forms.GuestCodeForm(_posted(request))
    user = visitor(request)
    if not form.is_valid():
        return render(request, "accounts/use_guest_code.html", {"form": form, "next": next_url(request)})
    returning = form.cleaned_data["code"]
    if user and not user.is_guest:
        Device.of(request).remember(returning)
        return redirect(question_about(returning, then=next_url(request)))
    identity.log_in(request, returning)
    return redirect(next_url(request))


@with_user
def preferences(request: HttpRequest, user: User) -> HttpResponse:
    form = forms.PreferencesForm(_posted(request), instance=user)
    if form.is_valid():
        form.save(commit=False).save(update_fields=form.Meta.fields)
        messages.success(request, _("Your preferences are saved."))
        return redirect(next_url(request, "settings"))
    context = {"form": form, "mutes": user.mutes.select_related("other"), "next": next_url(request, "settings")}
    return render(request, "accounts/settings.html", context)


@require_POST
@with_user
def choose_face(request: HttpRequest, user: User) -> HttpResponse:
    face = request.POST.get("face", "")
    user.face = face if face in User.Face.values else ""
    user.save(update_fields=["face"])
    return HttpResponse(status=204)


@require_POST
def choose_language(request: HttpRequest) -> HttpResponse:
    response = redirect(next_url(request))
    code = request.POST.get("language", "")
    if code in dict(settings.LANGUAGES):
        User.objects.filter(pk=request.user.pk or 0).update(language=code)
        age, secure = settings.LANGUAGE_COOKIE_AGE, settings.LANGUAGE_COOKIE_SECURE
        response.set_cookie(settings.LANGUAGE_COOKIE_NAME, code, age, secure=secure, samesite="Lax")
    return response


def _known_name(user: User, other: User) -> str:
    """Nothing if they have not met."""
    if mute := user.mutes.filter(other=other).first():
        return mute.name
    answers = asking_for_known_name.send(User, user=user, other=other)
    return next((name for _receiver, name in answers if name), "")


@require_POST
@with_user
def mute(request: HttpRequest, user: User, other_id: int) -> HttpResponse:
    other = get_object_or_404(User.objects.exclude(pk=user.pk), pk=other_id)
    name = _known_name(user, other)
    if not (name or other.has_page_for(user)):  # The list of the muted would tell the name.
        raise Http404
    how = request.POST.get("how")
    if how in ("mute", "block"):
        Mute.objects.update_or_create(user=user, other=other, defaults={"block": how == "block", "known_as": name})
    else:
        user.mutes.filter(other=other).delete()
    return carry_on(request, "settings")


@with_user
def download(request: HttpRequest, user: User) -> HttpResponseBase:
    throttle.DOWNLOADS.spend(user.pk)
    fields = [
        "name",
        "email",
        "confirmed_email",
        "date_joined",
        "last_login",
        "language",
        "browser_language",
        "game",
        "line_up",
        "table_form",
        "hears",
        "quiet_from",
        "quiet_until",
        "zone",
        *forms.PreferencesForm.Meta.fields,
    ]
    data: dict[str, Any] = {
        "account": {field: getattr(user, field) for field in fields},
        "logins": [
            {"device": one.device, "used_at": one.used_at, "pushes": one.takes_pushes} for one in logins.listed(user)
        ],
        "passkeys": list(user.passkeys.values("device", "made_at", "used_at")),
        "messages": list(user.letters.values("topic", "due_at", "sent_at")),
        "muted_or_blocked": [{"name": s.name, "blocked": s.block} for s in user.mutes.select_related("other")],
    }
    for _receiver, part in collecting_data.send(User, user=user):
        data.update(cast(dict[str, Any], part))
    return downloads.attachment(request, downloads.json_pieces(data), "canasta-data.json", "application/json")


@sensitive_post_parameters()
@with_user
def delete(request: HttpRequest, user: User) -> HttpResponse:
    form = forms.ConfirmForm(request, user)
    if form.is_valid():
        account_closing.send(User, instance=user)
        with transaction.atomic():
            if User.objects.lock(user):
                User.objects.filter(pk=user.pk).delete()
        logout(request)
        messages.success(request, _("Your account is deleted."))
        return redirect("home")
    return render(request, "accounts/delete.html", {"form": form})
