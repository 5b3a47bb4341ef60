"""The one kind of thing that a table is made of.

Its seats see mostly the same table, and a move changes little of it. So a region's arguments say all that it shows:
they are the key under which its markup is remembered, and a viewer is sent it again only when they differ.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple, ParamSpec

from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.matches.table import Table
from games.pages.fragments import Context, fragment, remembered

P = ParamSpec("P")
# Markup by the region's id, with `_` for `-` so that a template can name it.
Regions = dict[str, str]

# Sizes of caches. What only one position can use is kept briefly, so that memory does not grow with the moves played.
RECENT = 256
ONE_PER_PLAYER = 6000


class Region(NamedTuple):
    id: str
    render: Callable[..., SafeString]
    arguments: tuple[Any, ...]

    def markup(self, language: str) -> SafeString:
        return self.render(language, self.id, *self.arguments)


@cache
def attributes(id: str) -> SafeString:
    return format_html('hx-swap-oob="morph" id="{}"', id)


def region(template: str, size: int) -> Callable[[Callable[P, Context]], Callable[..., Region]]:
    """Make `context(*arguments)` into `f(id, *arguments) -> Region`. The template's root gets `{{ region }}`."""

    def decorate(context: Callable[..., Context]) -> Callable[..., Region]:
        @fragment(template, size)
        def render(id: str, *arguments: Any) -> Context:
            return context(*arguments) | {"region": attributes(id)}

        return lambda id, *arguments: Region(id, render, arguments)

    return decorate


def plain_region(markup: str, size: int) -> Callable[[Callable[P, SafeString]], Callable[..., Region]]:
    """Like `region`, for what changes with every move and is only a wrapping: `markup` has `{region}` and `{inner}`."""

    def decorate(inner: Callable[..., SafeString]) -> Callable[..., Region]:
        @remembered(size)
        def render(id: str, *arguments: Any) -> str:
            return markup.format(region=attributes(id), inner=inner(*arguments))

        return lambda id, *arguments: Region(id, render, arguments)

    return decorate


def rendered(language: str, regions: Iterable[Region]) -> Regions:
    return {one.id.replace("-", "_"): one.markup(language) for one in regions}


@dataclass(frozen=True)
class Version:
    """A whole table as an argument, for what is worked out once for each change of it."""

    key: tuple[object, ...]
    table: Table = field(compare=False)

    @classmethod
    def of(cls, table: Table) -> "Version":
        return cls((id(table), table.match.version), table)


@region("table/board/nothing.html", 16)
def nothing() -> Context:
    return {}
