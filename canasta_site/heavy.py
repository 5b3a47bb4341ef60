"""Heavy requests are answered in another process, since in this one they would hold up every table's moves.

The worker leaves each message of its answer in a file. So a download begins at once, and a slow reader holds up neither
the worker nor any memory.
"""

import asyncio
import pickle
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any

from django.core.asgi import get_asgi_application

from games.realtime.thinking import Workers

Message = dict[str, Any]
SECONDS_BETWEEN_LOOKS = 0.02


class InWorkerProcess:
    """An ASGI application."""

    def __init__(self) -> None:
        self.worker = Workers(1, niceness=5)

    async def __call__(self, scope: Message, receive: Any, send: Any) -> None:
        request = [await receive()]
        while request[-1].get("more_body"):
            request.append(await receive())
        if request[-1]["type"] == "http.disconnect":
            return
        with tempfile.TemporaryDirectory(prefix="canasta-answer-", ignore_cleanup_errors=True) as folder:
            job = asyncio.ensure_future(self.worker.run(_answer, scope, request, Path(folder)))
            for number in count():
                file = Path(folder, str(number))
                while not (job.done() or file.exists()):
                    await asyncio.wait([job], timeout=SECONDS_BETWEEN_LOOKS)
                if not file.exists():
                    return job.result()
                await send(pickle.loads(file.read_bytes()))
                file.unlink()


_pages: Callable[[], Any] = cache(get_asgi_application)


def _answer(scope: Message, request: list[Message], folder: Path) -> None:
    """In the worker."""
    numbers = count()

    async def receive() -> Message:
        return request.pop(0) if request else await asyncio.Future()

    async def send(message: Message) -> None:
        draft = folder / "draft"
        draft.write_bytes(pickle.dumps(message))
        draft.rename(folder / str(next(numbers)))

    with suppress(FileNotFoundError):  # The reader has left, and the folder is gone.
        asyncio.run(_pages()(scope, receive, send))
