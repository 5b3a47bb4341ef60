"""A move, and its one JSON shape for the database, records, sockets and bots."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from .cards import RANKS, VALUE, Card
from .errors import Malformed, excerpt, literal

# Rank to the cards that come from the hand. With `TO_BOOK` after it, they go to the first book of that rank.
Laid = Mapping[str, Sequence[Card]]
TO_BOOK = "+"

MAX_CARDS_IN_A_MELD = 40


class Move(NamedTuple):
    do: Literal["draw", "take", "meld", "discard", "out", "answer", "pass", "three", "special", "undo"]
    melds: Laid = {}
    card: Card | None = None  # the discard, also when going out
    take: Laid | None = None  # going out: first take the pile with these
    ask: bool = False
    yes: bool = False
    undone: int = 0  # how many moves an undo takes back

    @property
    def cards(self) -> list[Card]:
        """Every card that the move names."""
        return [*cards_of(self.take or {}), *cards_of(self.melds), *filter(None, [self.card])]

    def to_json(self) -> dict[str, Any]:
        data: dict[str, Any] = {"do": self.do}
        if self.take is not None:
            data["take"] = {rank: list(cards) for rank, cards in self.take.items()}
        if self.melds:
            data["melds"] = {rank: list(cards) for rank, cards in self.melds.items()}
        if self.card:
            data["discard" if self.do == "out" else "card"] = self.card
        if self.ask:
            data["ask"] = True
        if self.do == "answer":
            data["yes"] = self.yes
        if self.do == "undo":
            data["moves"] = self.undone
        return data


class Silence(Move):
    """A no that stands for an answer that never came. Only an export spells that out, as `"late": true`."""


SILENCE = Silence("answer")
DRAW = Move("draw")
PASS = Move("pass")
THREE = Move("three")
SPECIAL = Move("special")


def cards_of(melds: Laid) -> list[Card]:
    return [card for cards in melds.values() for card in cards]


def parse_card(value: object) -> Card:
    """
    >>> parse_card(" 10s")
    'TS'
    """
    card = value.strip().upper().replace("10", "T") if isinstance(value, str) and value.isascii() else ""
    if card not in VALUE:
        raise Malformed("not_a_card", value=excerpt(value))
    return card


def parse_move(data: object) -> Move:
    """Read a move from untrusted JSON. Unknown keys are ignored."""
    if not isinstance(data, dict):
        raise Malformed("not_a_move", value=excerpt(data))
    do = required(data, "do")
    match do.strip().lower() if isinstance(do, str) else do:
        case "draw":
            return DRAW
        case "pass":
            return PASS
        case "three":
            return THREE
        case "special":
            return SPECIAL
        case "take":
            return Move("take", _melds(data, "melds"))
        case "meld":
            return Move("meld", _melds(data, "melds"))
        case "discard":
            return Move("discard", card=parse_card(required(data, "card")))
        case "answer":
            yes = _flag(required(data, "yes"), "yes")
            return SILENCE if data.get("late") is True and not yes else Move("answer", yes=yes)
        case "undo":
            if type(count := required(data, "moves")) is not int or count < 1:
                raise Malformed("bad_undo")
            return Move("undo", undone=count)
        case "out":
            return Move(
                "out",
                _melds(data, "melds"),
                card=None if data.get("discard") is None else parse_card(data["discard"]),
                take=None if data.get("take") is None else _melds(data, "take"),
                ask=data.get("ask") is not None and _flag(data["ask"], "ask"),
            )
    raise Malformed("unknown_move", value=excerpt(do))


def required(data: dict[str, Any], key: str) -> Any:
    if key not in data:
        raise Malformed("missing_key", key=key)
    return data[key]


def _flag(value: object, key: str) -> bool:
    if not isinstance(value, bool):
        raise Malformed("bad_choice", key=key, value=literal(value), choices="true, false")
    return value


def _melds(data: dict[str, Any], key: str) -> Laid:
    given = data.get(key)
    if given is None:
        return {}
    if not isinstance(given, dict):
        raise Malformed("not_an_object", key=key)
    melds: dict[str, list[Card]] = {}
    for name, cards in given.items():
        rank = str(name).strip().upper().replace("10", "T")
        if len(rank.removesuffix(TO_BOOK)) != 1 or rank[0] not in RANKS:
            raise Malformed("not_a_rank", value=excerpt(name))
        if not isinstance(cards, list):
            raise Malformed("not_a_list", key=f"{key}.{rank}")
        if len(cards) > MAX_CARDS_IN_A_MELD:
            raise Malformed("too_many", key=f"{key}.{rank}", limit=MAX_CARDS_IN_A_MELD)
        if cards:
            melds.setdefault(rank, []).extend(map(parse_card, cards))
    return melds
