"""Rendering once what many will see."""

from collections.abc import Callable
from contextvars import ContextVar
from functools import cache, lru_cache, wraps
from typing import Any, Concatenate, ParamSpec

from django.conf import settings
from django.template import Context as TemplateContext
from django.template import Engine, Template
from django.utils import translation
from django.utils.safestring import SafeString

P = ParamSpec("P")
Context = dict[str, Any]


# While a fragment is being built. Asking Django takes as long as a small template does.
_building_in: ContextVar[str] = ContextVar("building_in", default="")


def active_language() -> str:
    return _building_in.get() or translation.get_language() or settings.LANGUAGE_CODE


def remembered(size: int) -> Callable[[Callable[P, str]], Callable[Concatenate[str, P], SafeString]]:
    """Make `f(*args)` into `f(language, *args)`, cached. The arguments must be hashable and say everything."""

    def decorate(build: Callable[P, str]) -> Any:
        @lru_cache(size)
        def in_language(language: str, /, *args: P.args, **kwargs: P.kwargs) -> SafeString:
            if _building_in.get() == language:
                return SafeString(build(*args, **kwargs))
            token = _building_in.set(language)
            try:
                if translation.get_language() == language:
                    return SafeString(build(*args, **kwargs))
                with translation.override(language):
                    return SafeString(build(*args, **kwargs))
            finally:
                _building_in.reset(token)

        return in_language

    return decorate


@cache
def _template(name: str) -> Template:
    return Engine.get_default().get_template(name)


def fragment(template: str, size: int) -> Callable[[Callable[P, Context]], Callable[Concatenate[str, P], SafeString]]:
    """Like `remembered`, for a function that returns a template's context."""

    def decorate(context: Callable[P, Context]) -> Any:
        @wraps(context)
        def build(*args: P.args, **kwargs: P.kwargs) -> str:
            # Their numbers are whole, which all languages write alike, and asking how takes a third of the time.
            facts = TemplateContext(context(*args, **kwargs), use_l10n=False, use_tz=False)
            return _template(template).render(facts).strip()

        return remembered(size)(build)

    return decorate


def joined(parts: Any) -> SafeString:
    """Of markup that is safe already."""
    return SafeString("".join(parts))
