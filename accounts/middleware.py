from collections.abc import Callable
from contextlib import suppress
from urllib.parse import unquote
from zoneinfo import ZoneInfo

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone, translation
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext as _

from .throttle import Throttled


class ReaderMiddleware:
    """Fits each response to its reader: their language and time zone, no shared caching, and a page when throttled."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.user.is_authenticated and request.user.language:
            translation.activate(request.user.language)
        zone = None
        with suppress(KeyError, ValueError, OSError):
            zone = ZoneInfo(unquote(request.COOKIES["zone"]))
        with timezone.override(zone):
            response = self.get_response(request)
        patch_cache_control(response, private=True, no_cache=True)
        return response

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, Throttled):
            return None
        response = render(request, "error.html", {"title": _("Please wait a little"), "text": exception}, status=429)
        response["Retry-After"] = exception.seconds
        return response
