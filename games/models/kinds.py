"""The kinds of match, each with one policy: what it allows, and who may see it. Other code asks the policy."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from django.db import models
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise


class Kind(models.TextChoices):
    TABLE = "table"
    CLUB = "club"
    QUICK = "quick"
    PUBLIC = "public"  # a table of a public game at a set hour
    PRACTICE = "practice"  # stored ones only: any table against bots now has hints
    RETRY = "retry"
    DRILL = "drill"
    PUZZLE = "puzzle"  # also a step of a lesson in strategy
    LESSON = "lesson"
    IMPORT = "import"
    DUPLICATE = "duplicate"  # the daily deal or a challenge


@dataclass(frozen=True, kw_only=True)
class Policy:
    label: StrOrPromise

    # Setting it up
    takes_newcomers: bool = False  # It starts with bots, whose seats strangers take later. The clock runs from then.
    is_for_friends: bool = False  # It has invitations and voice, and credits a seat to whoever played it most.
    rematch: Kind | None = None
    may_be_repeated: bool = False  # from the first page

    # Playing it
    is_scripted: bool = False  # It follows a lesson: it cannot be resigned, and nothing can be taken back.
    waits_for_everybody: bool = True  # to see the first deal. Else its clock only calls a bot in.
    is_graded: bool = False  # against a mistake of her own
    is_a_puzzle: bool = False
    has_hints: bool = False  # for one person with bots
    undoes_turns: bool = True  # likewise
    may_switch_clock: bool = False  # likewise
    may_take_days: bool = False
    gives_seats_back: bool = False  # to a guest on a new device, if a tablemate says so
    is_soon_abandoned: bool = False

    # Afterwards
    in_history: bool = True
    in_statistics: bool = False
    is_rated_against_bots: bool = False  # if one person plays it, with no help
    has_results_page: bool = False

    # Who may see it, besides its players and those with a link
    is_imported: bool = False  # It seats nobody, and is its importer's alone.
    has_event: bool = False  # The event at `Match.event_path` hears of it, by `games.matches.signals`.
    is_open_to_club: bool = False


_table = Policy(
    label=_("Table"),
    is_for_friends=True,
    may_be_repeated=True,
    rematch=Kind.TABLE,
    has_hints=True,
    may_switch_clock=True,
    may_take_days=True,
    gives_seats_back=True,
    in_statistics=True,
    is_rated_against_bots=True,
)
_practice = Policy(
    label=_("Practice"),
    may_be_repeated=True,
    rematch=Kind.TABLE,
    has_hints=True,
    may_switch_clock=True,
    in_statistics=True,
    is_rated_against_bots=True,
)
_quick = Policy(
    label=_("Quick match"),
    takes_newcomers=True,
    may_be_repeated=True,
    rematch=Kind.TABLE,
    has_hints=True,
    is_soon_abandoned=True,
    in_statistics=True,
)

POLICIES: dict[str, Policy] = {
    Kind.TABLE: _table,
    Kind.CLUB: replace(
        _table,
        rematch=None,
        may_be_repeated=False,
        has_hints=False,
        undoes_turns=False,
        may_switch_clock=False,
        may_take_days=False,
        gives_seats_back=False,
        is_rated_against_bots=False,
        has_event=True,
        is_open_to_club=True,
    ),
    Kind.QUICK: _quick,
    Kind.PUBLIC: replace(_quick, label=_("Public game"), may_be_repeated=False, waits_for_everybody=False),
    Kind.PRACTICE: _practice,
    Kind.RETRY: replace(
        _practice,
        label=_("Tried from a replay"),
        may_be_repeated=False,
        in_statistics=False,
        is_rated_against_bots=False,
    ),
    Kind.DRILL: Policy(label=_("Practised mistake"), rematch=Kind.TABLE, is_graded=True, in_history=False),
    Kind.PUZZLE: Policy(label=_("Puzzle"), rematch=Kind.TABLE, is_a_puzzle=True, undoes_turns=False, in_history=False),
    Kind.LESSON: Policy(label=_("Lesson"), is_scripted=True),
    Kind.IMPORT: Policy(label=_("Imported"), is_imported=True),
    Kind.DUPLICATE: Policy(label=_("Duplicate"), undoes_turns=False, has_results_page=True, has_event=True),
}


def kinds_where(holds: Callable[[Policy], bool]) -> list[str]:
    """For a query."""
    return [kind for kind, policy in POLICIES.items() if holds(policy)]
