"""Who is asking, for views of any app."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth import login
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import resolve_url
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from . import throttle
from .models import User


def visitor(request: HttpRequest) -> User | None:
    return request.user if request.user.is_authenticated else None


def with_user(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Like `login_required`, but hands the view the user (a guest counts) after the request."""

    @wraps(view)
    def wrapper(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        user = visitor(request)
        if user is None:
            return redirect_to_login(request.get_full_path() if request.method == "GET" else resolve_url("home"))
        return view(request, user, **kwargs)

    return wrapper


def user_or_new_guest(request: HttpRequest, name: str = "") -> User:
    if user := visitor(request):
        return user
    throttle.GUESTS.spend(throttle.address(request))
    user = User.objects.create_guest(name or _("Guest"))
    login(request, user)
    return user


def next_url(request: HttpRequest, default: str = "home") -> str:
    target = request.POST.get("next") or request.GET.get("next", "")
    safe = target.startswith("/") and target.isprintable() and url_has_allowed_host_and_scheme(target, None)
    return target if safe else resolve_url(default)
