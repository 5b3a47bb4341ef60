"""The one way a match changes: locked, saved and scheduled in one transaction, and told to others after it."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from django.db import models, transaction
from django.dispatch import Signal

from games.models import Match

from . import rows
from .clock import next_due
from .table import Table, cached, load, remember

# Sent after the commit, with `before` and `table`.
table_changed = Signal()


@contextmanager
def change(match_id: str, always: bool = False) -> Iterator[Table]:
    """Yield the current table to be changed. If the block raises, nothing changes anywhere.

    A block that changes nothing writes nothing, unless `always` is set. Raises `Match.DoesNotExist`.
    """
    with transaction.atomic():
        version = rows.lock_match(match_id)
        before = cached(match_id)
        if before is None or before.match.version != version:
            before = load(match_id)
        table = before.fork()
        yield table

        seats = [
            (new, fields) for old, new in zip(before.seats, table.seats, strict=True) if (fields := _diff(old, new))
        ]
        fields = _diff(before.match, table.match)
        if not (always or seats or fields):
            return
        match = table.match
        match.version, match.due_at = version + 1, next_due(table)
        rows.update(Match, match_id, fields | {"version": match.version, "due_at": match.due_at})
        for seat, changed in seats:
            rows.update(type(seat), seat.pk, changed)
        transaction.on_commit(partial(_tell, before, table))


def _diff(old: models.Model, new: models.Model) -> dict[str, Any]:
    was = old.__dict__
    return {name: value for name, value in new.__dict__.items() if value != was.get(name) and name[0] != "_"}


def _tell(before: Table, table: Table) -> None:
    remember(table)
    table_changed.send(Table, before=before, table=table)
