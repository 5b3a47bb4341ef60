"""What a team would score if the round ended."""

from games.engine import rules

from . import layout as at
from .layout import ACE, BLACK, KINDS, RED, SEVEN, VALUE, Position

OUT_BONUS, RED_BONUS = rules.STANDARD.out_bonus, rules.STANDARD.red_three_bonus


def on_table(pos: Position, team: int) -> int:
    """All but the cards in hand. `team` is where its block begins."""
    if team == pos[at.US] and pos[at.SHOWN]:
        return pos[at.SHOWN]
    canastas = pos[team + at.CLEAN] + pos[team + at.DIRTY] + pos[team + at.ALL_WILD]
    cards = pos[team + at.CARD_POINTS]
    if pos[at.CARDS_NEED_CANASTA] and not canastas:
        cards = -cards
    out = OUT_BONUS if pos[at.WENT_OUT] and team == pos[at.US] else 0
    return cards + _threes(pos, team, canastas) + out + pos[team + at.BONUS] - pos[team + at.UNFINISHED]


def _threes(pos: Position, team: int, canastas: int) -> int:
    red, black = pos[team + at.RED_LAID], pos[team + at.BLACK_LAID]
    if pos[at.LAYS_BLACK]:  # They count against a team with no canasta, not at all with one, and for it with two.
        sign = min(canastas, 2) - 1
        return sign * (pos[at.THREE_BONUSES + red] + pos[at.THREE_BONUSES + black])
    points = red * RED_BONUS
    if red == 4 and pos[at.ALL_THREES_DOUBLE]:
        points *= 2
    earned = (True, pos[team + at.CARD_POINTS] > 0, canastas > 0)[pos[at.THREES_NEED]]
    return points if earned else -points


def in_hand(pos: Position, seat: int, with_reserve: int) -> int:
    if pos[at.SHOWN] and at.team_at(pos, seat) == pos[at.US]:
        return 0
    block = at.seat_at(seat)
    total = 0
    for kind in range(KINDS):
        count = pos[block + at.HAND + kind] + with_reserve * pos[block + at.RESERVE + kind]
        total += count * (
            pos[at.RED_PENALTY] if kind == RED else pos[at.BLACK_PENALTY] if kind == BLACK else VALUE[kind]
        )
        if count >= pos[at.HELD_TOO_MANY] and kind in (SEVEN, ACE):
            total += pos[at.HELD_PENALTY]
    return total


def team_score(pos: Position, team: int) -> int:
    total = on_table(pos, at.team_at(pos, team))
    for seat in range(team, pos[at.PLAYERS], pos[at.SIDES]):
        total -= in_hand(pos, seat, 1)
    return total


def lead(pos: Position, seat: int) -> int:
    """Over the team that plays after that seat, which is the one that a network judges against."""
    return team_score(pos, seat % pos[at.SIDES]) - team_score(pos, (seat + 1) % pos[at.SIDES])
