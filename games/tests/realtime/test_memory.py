import asyncio
import gc
import weakref

import pytest

from games.realtime import collecting, thinking


class Knot:
    def __init__(self):
        self.itself = self


@pytest.fixture
def collector():
    thresholds, callbacks = gc.get_threshold(), list(gc.callbacks)
    collecting.start()
    yield
    gc.set_threshold(*thresholds)
    gc.callbacks[:] = callbacks
    gc.unfreeze()


def test_what_was_set_aside_is_freed_once_enough_sockets_have_closed(collector):
    knot = Knot()
    seen = weakref.ref(knot)
    gc.collect()
    del knot
    gc.collect()
    assert seen() is not None
    for _ in range(collecting.CLOSINGS_BETWEEN_SWEEPS):
        collecting.note_closed_socket()
    assert seen() is None


def test_idle_workers_end_and_start_again_when_needed(monkeypatch):
    monkeypatch.setattr(thinking, "IDLE_SECONDS", 0)
    workers = thinking.Workers(1, niceness=0)

    async def use_and_leave():
        answer = await workers.run(abs, -1)
        await asyncio.sleep(0.01)
        return answer, workers.pool

    assert [asyncio.run(use_and_leave()) for _ in range(2)] == [(1, None)] * 2
