"""Who gets the credit for a seat that more than one has played."""

from collections import Counter

from games.models import Move, Stint

from .table import Table, stints_of


def _moves(table: Table) -> list[tuple[int, int, int, str]]:
    """The round, number, seat and maker of each."""
    stored = Move.objects.filter(round__match=table.match.pk).values_list("round__number", "number", "seat", "by")
    return [*stored, *((table.match.round_number, row["number"], row["seat"], row["by"]) for row in table.unsaved)]


def seat_those_who_played(table: Table) -> None:
    """A seat's result goes to the person who made most of its moves, and on a tie to whoever sat there first."""
    if not table.stints:
        return
    stints = stints_of(table.match.pk)
    for number, place, seat, by in _moves(table):
        begun = [one for one in stints if one.seat == seat and (one.round, one.after_move) < (number, place)]
        if begun and by == Move.By.PERSON:
            begun[-1].moves += 1
    Stint.objects.bulk_update(stints, ["moves"])
    table.stints = stints
    for chair in table.seats:
        made = Counter[int | None]()
        for stint in (stint for stint in stints if stint.seat == chair.index and stint.user):
            made[stint.user_id] += stint.moves
        user = next((one.user for one in stints if made and one.user_id == made.most_common(1)[0][0]), None)
        if user and user.pk != chair.user_id:
            chair.user_id, chair.name, chair.guest, chair.face = user.pk, user.name, user.is_guest, user.face


def played_by_bots(table: Table) -> set[int]:
    """The seats in which a bot made more moves than people did."""
    lead = Counter[int]()
    for _, _, seat, by in _moves(table):
        lead[seat] += (by == Move.By.BOT) - (by == Move.By.PERSON)
    return {seat for seat, moves in lead.items() if moves > 0}
