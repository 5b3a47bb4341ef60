"""What a network is told of an option: a row for each rank and one for the table, all from the mover's seat.

Each column enters as ramps between neighbouring knots. A change to these tables means training again.
"""

from typing import NamedTuple

from . import layout as at
from .cards import is_frozen
from .layout import BLACK, JOKER, RANKS, RED, TWO, VALUE, Position
from .melding import CANASTA, canastas_missing, is_dead
from .options import fits_unfrozen
from .score import in_hand, on_table
from .turn import ends_round

Row = tuple[int, ...]


class Column(NamedTuple):
    knots: tuple[int, ...]
    optional: bool = False  # only for games that name it in `Simulation.inputs`


TURNS_RECALLED = 9
FLAG, SIZES, MELDS, RECENT = (0, 1), (0, 1, 2, 3, 5, 8, 13, 35), (0, 3, 4, 5, 6, 7), (0, 1, 6, 9)

RANK_COLUMNS: dict[str, Column] = {
    "held": Column((0, 1, 2, 3, 4, 5, 8)),
    "ours": Column(MELDS),
    "our wilds": Column((0, 1, 2, 4)),
    "wild room": Column((0, 1, 2), optional=True),
    "held and ours": Column((3, 4, 5, 6, 7)),
    "theirs": Column(MELDS),
    "their wilds": Column((0, 1, 3)),
    "our books": Column(FLAG, optional=True),
    "their books": Column(FLAG, optional=True),
    "in the pile": Column((0, 1, 2, 3, 7)),
    "on top": Column(FLAG),
    "unseen": Column((0, 1, 2, 3, 4, 6, 8), optional=True),
    "unseen of many": Column((0, 6, 12, 28), optional=True),
    "next holds": Column((0, 1, 2, 5)),
    "partner holds": Column((0, 1, 2, 5)),
    "previous holds": Column((0, 1, 2, 5)),
    "known to be held": Column((0, 1, 2)),
    "next threw": Column(RECENT),
    "partner threw": Column((0, 1, 9)),
    "previous threw": Column(RECENT),
    "next declined": Column(RECENT),
    "value": Column((5, 10, 20)),
    "sevens": Column(FLAG, optional=True),
    "draws left": Column((0, 8, 24, 64)),
    "stake": Column((0, 6, 30)),
    "frozen": Column(FLAG, optional=True),
    "forgetful": Column(FLAG),
    "next hand": Column((1, 3, 7, 12, 24), optional=True),
    "their need": Column((0, 15, 120), optional=True),
    "they lack": Column((0, 1, 2, 5), optional=True),
}
TABLE_COLUMNS: dict[str, Column] = {
    "will draw": Column(FLAG),
    "plays on": Column(FLAG),
    "wilds": Column((0, 1, 2, 3, 4, 5, 8)),
    "jokers": Column((0, 1, 4)),
    "black threes": Column((0, 1, 2, 5), optional=True),
    "red threes": Column((0, 1, 2, 5), optional=True),
    "hand": Column(SIZES),
    "hand points": Column((0, 200, 600)),
    "next hand": Column(SIZES[1:]),
    "partner hand": Column(SIZES[1:]),
    "previous hand": Column(SIZES[1:]),
    "next known": Column((0, 4, 25)),
    "next wilds": Column((0, 3)),
    "partner wilds": Column((0, 3)),
    "previous wilds": Column((0, 3)),
    "unseen wilds": Column((0, 3, 7, 12), optional=True),
    "unseen wilds in 100": Column((0, 30)),
    "unseen black threes": Column((0, 4), optional=True),
    "unseen red threes": Column((0, 4, 12)),
    "pile": Column((0, 1, 2, 4, 7, 12, 22, 50)),
    "pile wilds": Column((0, 1, 4), optional=True),
    "pile black threes": Column((0, 5), optional=True),
    "pile red threes": Column((0, 1, 4), optional=True),
    "frozen": Column(FLAG, optional=True),
    "top blocks": Column(FLAG, optional=True),
    "danger": Column((0, 1, 15, 40, 99, 100)),
    "cards in danger": Column((0, 100, 400, 1200, 3000)),
    "draws left": Column((0, 1, 2, 3, 4, 5, 8, 12, 20, 32, 48, 77)),
    "last to draw": Column((0, 1, 2, 3)),
    "our need": Column((0, 15, 50, 90, 120, 180)),
    "their need": Column((0, 15, 50, 90, 120, 180)),
    "our red threes": Column((0, 3, 4)),
    "their red threes": Column((0, 3, 4)),
    "our black threes": Column((0, 2, 3, 4), optional=True),
    "their black threes": Column((0, 2, 3, 4), optional=True),
    "we lack": Column((0, 1, 2, 4, 10)),
    "they lack": Column((0, 1, 2, 4, 10)),
    "we lack clean": Column((0, 1, 2, 5), optional=True),
    "they lack clean": Column((0, 1, 2, 5), optional=True),
    "we lack dirty": Column((0, 1, 2, 5), optional=True),
    "our wild meld": Column(MELDS, optional=True),
    "their wild meld": Column(MELDS, optional=True),
    "our unfinished": Column((0, 2000, 7000), optional=True),
    "their unfinished": Column((0, 2000, 7000), optional=True),
    "our cards": Column((0, 800), optional=True),
    "their cards": Column((0, 800), optional=True),
    "reserve": Column((0, 3, 15), optional=True),
    "next reserve": Column((0, 4), optional=True),
    "partner reserve": Column((0, 4), optional=True),
    "previous reserve": Column((0, 4), optional=True),
    "forgetful": Column(FLAG),
    "players": Column((2, 4, 6)),
    "max wilds": Column((1, 2, 3, 4), optional=True),
    "cards drawn": Column((1, 2), optional=True),
    "canastas needed": Column((1, 3), optional=True),
    "frozen until open": Column(FLAG, optional=True),
    "always frozen": Column(FLAG, optional=True),
    "onto canasta": Column(FLAG, optional=True),
    "threes need": Column((0, 1, 2), optional=True),
    "rule of five": Column(FLAG, optional=True),
    "out unfinished": Column(FLAG, optional=True),
    "special hands": Column((0, 1, 2), optional=True),
    "wild melds": Column((0, 1, 2), optional=True),
    "long melds": Column(FLAG, optional=True),
    "last discard": Column(FLAG, optional=True),
    "lays red": Column(FLAG, optional=True),
    "reach": Column((3, 7, 100), optional=True),
    "red penalty": Column((100, 500), optional=True),
    "black penalty": Column((5, 300), optional=True),
    "ends": Column(FLAG),
    "banked": Column(FLAG, optional=True),  # the lead that is sure or in sight, added to the output
}


def neighbours(pos: Position) -> tuple[int, int, int]:
    """The blocks of the next player, the partner and the previous player."""
    turn, players = pos[at.TURN], pos[at.PLAYERS]
    partner = (turn + pos[at.SIDES]) % players if players > pos[at.SIDES] else players  # else an empty block
    return at.seat_at((turn + 1) % players), at.seat_at(partner), at.seat_at((turn - 1) % players)


def unseen(pos: Position, kind: int) -> int:
    me = pos[at.ME]
    return pos[at.UNPLACED + kind] - pos[me + at.HAND + kind] + pos[me + at.KNOWN + kind]


def lately(pos: Position, seat: int, place: int) -> int:
    """From `TURNS_RECALLED` for the seat's last turn down to 1, or 0 for never."""
    when = pos[seat + place]
    return max(1, TURNS_RECALLED + when - pos[seat + at.TURNS]) if when else 0


def rank_row(pos: Position, rank: int, others: tuple[int, int, int]) -> Row:
    me = pos[at.ME]
    us = pos[at.US] + rank
    them = pos[at.THEM] + rank
    following, partner, previous = others
    held = pos[me + at.HAND + rank]
    known = at.KNOWN + rank
    thrown = at.THROWN_AT + rank
    recalls = 1 - pos[me + at.FORGETFUL]
    hidden = recalls * unseen(pos, rank)
    return (
        held,
        pos[us + at.MELD],
        pos[us + at.MELD_WILDS],
        pos[at.MAX_WILDS] - pos[us + at.MELD_WILDS],
        held + pos[us + at.MELD],
        pos[them + at.MELD],
        pos[them + at.MELD_WILDS],
        pos[us + at.BOOKS],
        pos[them + at.BOOKS],
        recalls * pos[at.PILE + rank],
        int(pos[at.TOP] == rank),
        hidden,
        hidden,
        recalls * pos[following + known],
        recalls * pos[partner + known],
        recalls * pos[previous + known],
        recalls * pos[me + known],
        recalls * lately(pos, following, thrown),
        recalls * lately(pos, partner, thrown),
        recalls * lately(pos, previous, thrown),
        recalls * lately(pos, following, at.DECLINED_AT + rank),
        VALUE[rank],
        int(rank == at.SEVEN),
        pos[at.STOCK] // pos[at.CARDS_DRAWN],
        pos[at.STAKE],
        pos[at.WAS_FROZEN],
        1 - recalls,
        pos[following + at.HAND_SIZE],
        pos[pos[at.THEM] + at.NEED],
        canastas_missing(pos, pos[at.THEM]),
    )


def _danger(pos: Position, following: int, hidden: int) -> int:
    """In 100, the chance that the next player has what it takes to meld the top card, if unseen cards lie at random."""
    top, them = pos[at.TOP], pos[at.THEM]
    if (
        not 0 <= top < RANKS
        or is_dead(pos, top)
        or (not pos[at.LONG_MELDS] and pos[them + at.MELD + top] > CANASTA - 3)
    ):
        return 0
    if fits_unfrozen(pos, them, top):
        return 100
    if pos[pos[at.ME] + at.FORGETFUL]:
        return 25
    known = pos[following + at.KNOWN + top]
    copies = unseen(pos, top)
    share = min(0.99, (pos[following + at.HAND_SIZE] - pos[following + at.KNOWN_SIZE]) / hidden)
    none = (1 - share) ** copies
    one = copies * none * share / (1 - share)
    return 100 if known > 1 else int(99 * (1 - none - (0.0 if known else one)) + 0.5)


def table_row(pos: Position, others: tuple[int, int, int]) -> Row:
    me = pos[at.ME]
    hidden = max(1, pos[at.UNPLACED_SIZE] - pos[me + at.HAND_SIZE] + pos[me + at.KNOWN_SIZE])
    return _hands(pos, others, hidden) + _middle(pos, others[0], hidden) + _teams(pos, others) + _rules(pos) + _end(pos)


def _hands(pos: Position, others: tuple[int, int, int], hidden: int) -> Row:
    me, stage = pos[at.ME], pos[at.STAGE]
    following, partner, previous = others
    hand, recalls = me + at.HAND, 1 - pos[me + at.FORGETFUL]
    wilds_unseen = recalls * (unseen(pos, TWO) + unseen(pos, JOKER))
    return (
        int(stage == at.DRAWING),
        int(stage in (at.TAKEN, at.MELDED, at.SPECIAL)),
        pos[hand + TWO] + pos[hand + JOKER],
        pos[hand + JOKER],
        pos[hand + BLACK],
        pos[hand + RED],
        pos[me + at.HAND_SIZE],
        pos[me + at.HAND_POINTS],
        pos[following + at.HAND_SIZE],
        pos[partner + at.HAND_SIZE],
        pos[previous + at.HAND_SIZE],
        recalls * pos[following + at.KNOWN_SIZE],
        recalls * (pos[following + at.KNOWN + TWO] + pos[following + at.KNOWN + JOKER]),
        recalls * (pos[partner + at.KNOWN + TWO] + pos[partner + at.KNOWN + JOKER]),
        recalls * (pos[previous + at.KNOWN + TWO] + pos[previous + at.KNOWN + JOKER]),
        wilds_unseen,
        100 * wilds_unseen // hidden,
        recalls * unseen(pos, BLACK),
        recalls * unseen(pos, RED),
    )


def _middle(pos: Position, following: int, hidden: int) -> Row:
    pile = min(pos[at.PILE_SIZE], pos[at.REACH])
    danger = _danger(pos, following, hidden)
    draws = (pos[at.STOCK] + pos[at.CARDS_DRAWN] - 1) // pos[at.CARDS_DRAWN]
    return (
        pile,
        pos[at.PILE + TWO] + pos[at.PILE + JOKER],
        pos[at.PILE + BLACK],
        pos[at.PILE + RED],
        int(is_frozen(pos)),
        int(pos[at.TOP] >= RANKS),
        danger,
        danger * pile,
        draws,
        draws % pos[at.PLAYERS] if draws < 13 else 0,
    )


def _teams(pos: Position, others: tuple[int, int, int]) -> Row:
    me = pos[at.ME]
    us = pos[at.US]
    them = pos[at.THEM]
    following, partner, previous = others
    return (
        pos[us + at.NEED],
        pos[them + at.NEED],
        pos[us + at.RED_LAID],
        pos[them + at.RED_LAID],
        pos[us + at.BLACK_LAID],
        pos[them + at.BLACK_LAID],
        canastas_missing(pos, us),
        canastas_missing(pos, them),
        pos[at.CLEAN_NEEDED] - pos[us + at.CLEAN],
        pos[at.CLEAN_NEEDED] - pos[them + at.CLEAN],
        pos[at.DIRTY_NEEDED] - pos[us + at.DIRTY],
        pos[us + at.MELD + at.WILD],
        pos[them + at.MELD + at.WILD],
        pos[us + at.UNFINISHED],
        pos[them + at.UNFINISHED],
        pos[us + at.CARD_POINTS],
        pos[them + at.CARD_POINTS],
        pos[me + at.RESERVE_SIZE] + 4 * pos[at.TALON_DUE],
        pos[following + at.RESERVE_SIZE],
        pos[partner + at.RESERVE_SIZE],
        pos[previous + at.RESERVE_SIZE],
        pos[me + at.FORGETFUL],
    )


def _rules(pos: Position) -> Row:
    return (
        pos[at.PLAYERS],
        pos[at.MAX_WILDS],
        pos[at.CARDS_DRAWN],
        pos[at.CANASTAS_NEEDED],
        pos[at.FROZEN_UNTIL_OPEN],
        pos[at.ALWAYS_FROZEN],
        pos[at.ONTO_CANASTA],
        pos[at.THREES_NEED],
        pos[at.RULE_OF_FIVE],
        pos[at.OUT_UNFINISHED],
        pos[at.SPECIAL_HANDS],
        pos[at.WILD_MELDS],
        pos[at.LONG_MELDS],
        pos[at.LAST_DISCARD],
        pos[at.LAYS_RED],
        pos[at.REACH],
        pos[at.RED_PENALTY],
        pos[at.BLACK_PENALTY],
    )


def _end(pos: Position) -> Row:
    us, them = pos[at.US], pos[at.THEM]
    if ends_round(pos):
        return 1, on_table(pos, us) - on_table(pos, them) - in_hand(pos, pos[at.TURN], 0)
    return 0, pos[us + at.CARD_POINTS] + pos[us + at.BONUS] - pos[them + at.CARD_POINTS] - pos[them + at.BONUS]
