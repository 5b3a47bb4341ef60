"""What holds for every request: it is text of a bearable size, and its page may open a socket to this site."""

import re
from collections.abc import Callable

from csp.decorators import csp_update
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

View = Callable[[HttpRequest], HttpResponse]
SURROGATE = re.compile("[\ud800-\udfff]")


def _refusal(request: HttpRequest, text: Promise, status: int) -> HttpResponse:
    """A bare page: the usual header and forms need middleware that has not run."""
    language = translation.get_language_from_request(request)
    with translation.override(language):
        return HttpResponse(render_to_string("refused.html", {"text": text, "LANGUAGE_CODE": language}), status=status)


def refuse_unreadable(get_response: View) -> View:
    """A request may name a character set that decodes to half a character, which no database or page can hold."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length, limit = request.META.get("CONTENT_LENGTH") or "", settings.DATA_UPLOAD_MAX_MEMORY_SIZE or 0
        if length.isdecimal() and int(length) > limit:
            return _refusal(request, _("That is too large. A record may be 2 MB at most."), 413)
        fields = [*request.GET.lists(), *request.POST.lists()]
        if any(SURROGATE.search(text) for name, values in fields for text in (name, *values)):
            return _refusal(request, _("That message has characters that cannot be shown."), 400)
        return get_response(request)

    return middleware


def allow_own_sockets(get_response: View) -> Callable[[HttpRequest], HttpResponseBase]:
    """Safari 15 does not take `connect-src 'self'` to cover sockets, so the policy names them."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        host = request.get_host()
        # A policy has no way to spell an IPv6 address.
        sources = [f"{scheme}:" if host.startswith("[") else f"{scheme}://{host}" for scheme in ("ws", "wss")]
        return csp_update({"connect-src": sources})(get_response)(request)

    return middleware
