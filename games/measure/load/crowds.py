"""Heavy requests against a server whose tables are playing: how long does a move wait meanwhile?"""

import asyncio
import gc
import http.client
import time
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from random import Random
from typing import Any

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.core.files.base import ContentFile
from django.db import connection
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from accounts.models import User
from games.bots.levels import by_habit
from games.engine.record import MAX_ROUNDS
from games.engine.round import apply, deal
from games.engine.rules import STANDARD
from games.engine.view import view_of
from games.models import Seat
from games.replay.record_files import encode

from ..pages import history
from ..site import Site, environment
from . import load_run
from .players import Browser
from .stored import session_of
from .web import TOKEN

PASSWORD = "seven kings in a row"
PATIENCE = 600
LARGEST_RECORD = 2_000_000


def longest_record(rounds: int) -> dict[str, Any]:
    """From a score so low that nobody wins."""
    rng = Random(0)
    played = []
    totals = (-900_000, -900_000)
    for number in range(rounds):
        deck = rng.sample(STANDARD.deck(), len(STANDARD.deck()))
        moves = []
        state = deal(STANDARD, deck, number % 4, totals)
        while state.phase != "over":
            moves.append(by_habit(view_of(state, state.actor), rng))
            state = apply(state, moves[-1])
        played.append({"dealer": number % 4, "deck": " ".join(deck), "moves": [move.to_json() for move in moves]})
    return {"format": 1, "rules": "standard", "start_scores": totals, "rounds": played}


def padded(record: dict[str, Any], size: int) -> bytes:
    """Nearly that many bytes, by draws that are undone at the start of each round."""
    padding = [{"do": "draw"}, {"do": "undo", "moves": 1}]
    times = (size - len(encode(record))) // len(record["rounds"]) // len(encode(padding))
    rounds = [one | {"moves": padding * times + one["moves"]} for one in record["rounds"]]
    return encode(record | {"rounds": rounds})


class Crowd:
    """Each public coroutine is one kind of crowd. It returns what else it measured."""

    def __init__(self, percent: int) -> None:
        self.few = 20 * percent
        self.many = 200 * percent
        self.people = 2 * percent
        self.wrong = 0
        self.threads = ThreadPoolExecutor(self.people)
        self.site = Site(settings.DATA_DIR / "server.log", environment())

    def stock(self) -> None:
        """A member and a guest who have played many matches together, and a third who has the few with every move."""
        history.fill(self.many, whole=self.few)
        member, third = (User.objects.create_user(name, password=PASSWORD) for name in ("Regular", "Third"))
        guest = User.objects.create_guest()
        copies = Seat.objects.filter(match__id__startswith="0" * 17)
        whole = copies.filter(match__rounds__number=1, match__rounds__moves__number=1).values("match")
        copies.filter(index=0).update(user=member)
        copies.filter(index=1).update(user=guest, guest=True)
        copies.filter(index=2, match__in=whole).update(user=third)
        self.member, self.guest, self.third = map(session_of, (member, guest, third))
        self.hosts = [session_of(User.objects.create_guest()) for _ in range(50)]
        hashed = make_password(PASSWORD)
        User.objects.bulk_create(User(username=f"u{n}", name_key=f"u{n}", password=hashed) for n in range(self.people))
        self.record = padded(longest_record(MAX_ROUNDS * self.people // 200), LARGEST_RECORD * self.people // 200)
        connection.cursor().execute("ANALYZE")

    async def _ask(self, path: str, session: str = "", expected: int = 200, **form: object) -> int:
        """Returns the answer's size. It is not compressed, which is the worse case for memory."""

        def ask() -> int:
            line = http.client.HTTPConnection("127.0.0.1", self.site.port, timeout=PATIENCE)
            headers = {"Cookie": f"sessionid={session}; csrftoken={TOKEN}"}
            headers["Content-Type"] = MULTIPART_CONTENT
            body = encode_multipart(BOUNDARY, form | {"csrfmiddlewaretoken": TOKEN}) if form else None
            line.request("POST" if form else "GET", path, body, headers)
            with line.getresponse() as response:
                self.wrong += response.status != expected
                return sum(map(len, iter(lambda: response.read(1 << 16), b"")))

        return await asyncio.get_running_loop().run_in_executor(self.threads, ask)

    async def logins(self) -> dict[str, Any]:
        forms = [{"username": f"u{n}", "password": PASSWORD} for n in range(self.people)]
        await asyncio.gather(*(self._ask("/accounts/login/", "", 302, **form) for form in forms))
        return {"people": self.people}

    async def download(self) -> dict[str, Any]:
        return {"matches": self.few, "sent_mb": round(await self._ask("/accounts/download/", self.third) / 1e6, 1)}

    async def csv(self) -> dict[str, Any]:
        return {"matches": self.many, "sent_mb": round(await self._ask("/history.csv", self.member) / 1e6, 1)}

    async def record_import(self) -> dict[str, Any]:
        files = [ContentFile(self.record, "record.json") for _ in range(2)]
        await asyncio.gather(*(self._ask("/import/", self.third, 302, file=file) for file in files))
        return {"imports": len(files), "mb_each": round(len(self.record) / 1e6, 2)}

    async def sign_up(self) -> dict[str, Any]:
        await self._ask("/accounts/signup/", self.guest, 302, username="Newcomer", password=PASSWORD)
        return {"matches": self.many}

    async def deletion(self) -> dict[str, Any]:
        await self._ask("/accounts/delete/", self.member, 302, password=PASSWORD)
        return {"matches": self.many}

    async def lobby(self) -> dict[str, Any]:
        """On a loop of its own, so that its browsers do not hold up those that time the moves."""
        return await asyncio.to_thread(asyncio.run, self._watch_the_lobby())

    async def _watch_the_lobby(self) -> dict[str, Any]:
        """Each loads the page and opens its socket. Then a table is opened five times a second."""
        count = 3 * self.people // 2
        seconds = max(2, self.people // 20)
        watchers = [Browser(self.site.url, "/ws/lobby/", "", asyncio.Event()) for _ in range(count)]
        await asyncio.gather(*(self._ask("/lobby/") for _ in watchers))
        async with asyncio.timeout(PATIENCE):
            while not all(watcher.is_in for watcher in watchers):
                await asyncio.sleep(0.1)
        before = sum(watcher.received for watcher in watchers)
        started = time.monotonic()
        table = {"preset": "standard", "who": "public", "clock": "90", "on_timeout": "bot", "level": "club"}
        for host in self.hosts[: 5 * seconds]:
            await asyncio.gather(self._ask("/new/", host, 302, **table), asyncio.sleep(0.2))
        sent = (sum(watcher.received for watcher in watchers) - before) / (time.monotonic() - started)
        for watcher in watchers:
            self.wrong += watcher.drops
            watcher.leave()
        return {"watchers": count, "sent_mb_per_second": round(sent / 1e6, 2)}

    async def beside(self, crowd: "Kind", tables: load_run.Run) -> dict[str, Any]:
        self.wrong = 0
        started = time.monotonic()
        memory = [0.0]
        tables.latencies, tables.errors = [], 0
        async with asyncio.TaskGroup() as group:
            busy = group.create_task(crowd(self))
            group.create_task(tables.keep_moving(busy.done))
            while not busy.done():
                memory.append(self.site.megabytes())
                await asyncio.wait([busy], timeout=0.1)
            seconds = time.monotonic() - started
        return busy.result() | {
            "seconds": round(seconds, 1),
            "moves": len(tables.latencies),
            "worst_move_ms": round(1000 * max(tables.latencies, default=0)),
            "rss_mb": max(memory),
            "errors": self.wrong + tables.errors,
        }


Kind = Callable[[Crowd], Coroutine[Any, Any, dict[str, Any]]]
CROWDS: dict[str, Kind] = {
    "logins": Crowd.logins,
    "lobby": Crowd.lobby,
    "import": Crowd.record_import,
    "download": Crowd.download,
    "csv": Crowd.csv,
    "signup": Crowd.sign_up,
    "deletion": Crowd.deletion,
}


def run(services: object, tables: int, rate: int, during: str, percent: int) -> dict[str, Any]:
    crowd = Crowd(percent)
    crowd.stock()
    prepared = load_run.prepare(tables, None)

    async def measure() -> dict[str, Any]:
        playing = load_run.Run(crowd.site, rate, None)
        try:
            for table in prepared:
                await playing.seat(*table)
            await playing.play(min(load_run.WARM_UP_SECONDS, percent))
            gc.freeze()
            return {name: await crowd.beside(CROWDS[name], playing) for name in CROWDS if during in (name, "all")}
        finally:
            for party in playing.parties:
                party.leave()

    crowd.site.start()
    try:
        results = asyncio.run(measure())
    finally:
        crowd.site.kill()
    errors = sum(result["errors"] for result in results.values()) + crowd.site.log.read_text().count("Traceback")
    return {"tables": tables, **results, "errors": errors}
