"""How soon a tap shows its effect on a slow tablet, and how evenly the cards then fly."""

import os
import shutil
import time
from collections import defaultdict
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

from django.conf import settings
from playwright.sync_api import Browser, Page, sync_playwright

from accounts.models import User
from games.bots.levels import by_habit
from games.engine.game import PRESETS
from games.engine.moves import Move
from games.engine.view import view_of
from games.matches.play import actions
from games.matches.seats import seating
from games.matches.table import Table, load
from games.models import Match

from ..load.stored import logged_in
from ..site import Site, environment, wait_until

TABLET = {"width": 1024, "height": 768}
FINGER_DOWN = 0.1  # seconds
BETWEEN_TAPS = 0.5  # in which the page is asked nothing
BOT_PACE = "60"  # in percent: their cards land before the next ones start
AT_REST = "!document.querySelector('.flying, .shield')"


class Player:
    """Taps her draws, her discards and her melds of one rank. Her other moves are made for her."""

    def __init__(self, page: Page, user: User) -> None:
        self.page = page
        self.device = page.context.new_cdp_session(page)
        self.user = user
        self.taps = 0
        self.rng = Random(0)

    def tap(self, selector: str) -> None:
        """By the corner, which is all that shows of a card in a fan."""
        self.wait_for(AT_REST)
        corner = self.page.evaluate("one => document.querySelector(one).getBoundingClientRect().toJSON()", selector)
        spot = {"x": corner["x"] + 12, "y": corner["y"] + 24}
        self.device.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [spot]})
        time.sleep(FINGER_DOWN)
        self.device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        time.sleep(BETWEEN_TAPS)
        self.taps += 1

    def wait_for(self, condition: str) -> None:
        wait_until(lambda: self.page.evaluate(condition), condition)

    def select(self, cards: list[str]) -> None:
        for card in cards:
            self.tap(f'#hand .card[data-card="{card}"][aria-pressed="false"]:not(.gone)')

    def play(self, table: Table, move: Move) -> None:
        assert table.state is not None
        has_opened = bool(table.state.melds[0])
        if move.do == "draw":
            self.tap("#stock")
        elif move.do == "discard":
            self.select(move.cards)
            self.tap("#pile")
        elif move.do == "meld" and has_opened and len(move.melds) == 1 and "+" not in (rank := next(iter(move.melds))):
            self.select(move.cards)
            self.tap(f'[id="meld-{rank}"]' if rank in table.state.melds[0] else "#new-meld")
        else:
            actions.move(table.match.pk, self.user.pk, table.at, move)
        wait_until(lambda: self.has_moved_on(table), "her move")

    def has_moved_on(self, table: Table) -> bool:
        """She agrees to a costly discard, and confirms a meld that needs it."""
        button = "#question[open] [value=yes], #confirm.gold:not([hidden])"
        self.page.evaluate("button => document.querySelector(button)?.click()", button)
        return load(table.match.pk).at != table.at

    def take_turn(self, match_id: str) -> None:
        def is_her_move() -> bool:
            match = load(match_id).match
            return match.actor == 0 or match.status in (Match.Status.BREAK, Match.Status.FINISHED)

        wait_until(is_her_move, "her turn")
        table = load(match_id)
        self.wait_for(f"JSON.parse(document.querySelector('#state').textContent).at === '{table.at}'")
        if table.match.status == Match.Status.PLAYING and table.state is not None:
            self.play(table, by_habit(view_of(table.state, 0), self.rng))


def open_slow_page(browser: Browser, site: Site, session: str, slowdown: int) -> Page:
    context = browser.new_context(base_url=site.url, viewport=TABLET, has_touch=True, is_mobile=True)  # type: ignore[arg-type]
    context.add_cookies([{"name": "sessionid", "value": session, "url": site.url}])
    page = context.new_page()
    page.add_init_script(path=Path(__file__).with_suffix(".js"))
    context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    return page


def spread(times: list[float]) -> dict[str, int]:
    p95 = sorted(times)[int(0.95 * len(times))]
    return {"count": len(times), "median": round(median(times)), "p95": round(p95), "worst": round(max(times))}


def play_rounds(player: Player, rules: str, taps: int) -> dict[str, list[float]]:
    """First rounds of fresh matches, until she has tapped enough."""
    times: dict[str, list[float]] = defaultdict(list)
    while player.taps < taps:
        match = seating.against_bots(player.user, PRESETS[rules], clock=None)
        player.page.goto(match.get_absolute_url())
        player.page.wait_for_selector("#hand .card")
        while player.taps < taps and load(match.pk).match.status not in (Match.Status.BREAK, Match.Status.FINISHED):
            player.take_turn(match.pk)
        player.wait_for(AT_REST)
        for name, measured in player.page.evaluate("readTimes()").items():
            times[name] += measured
    return times


def run(services: object, taps: int, slowdown: int, rules: str) -> dict[str, Any]:
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"  # Playwright keeps an event loop on this thread.
    user, session = logged_in()
    site = Site(settings.DATA_DIR / "server.log", environment(CANASTA_BOT_PACE=BOT_PACE)).start()
    try:
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            times = play_rounds(Player(open_slow_page(browser, site, session, slowdown), user), rules, taps)
    finally:
        site.kill()
    return {f"{name}_ms": spread(measured) for name, measured in times.items()}
