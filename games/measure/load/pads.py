"""Somebody who keeps a score pad, and a tablemate who reads along."""

import asyncio
import json
import secrets
from collections.abc import Callable
from http import HTTPStatus

from games.engine.rules import STANDARD
from games.pad import sheet, writing
from games.pad.models import Pad
from games.pad.pen import COOKIE, Hand

from ..site import Site
from .players import Browser
from .web import Visitor

ROUNDS = 12
NAMES = ["North", "East", "South", "West"]


class PadKeeper:
    def __init__(self, site: Site) -> None:
        self.site = site
        hand = Hand(secrets.token_hex(12), None)
        self.sheet = sheet.blank(NAMES, STANDARD)
        self.pad = writing.start(hand, STANDARD, self.sheet, None)
        self.visitor = Visitor(site.port, f"{COOKIE}={hand.secret}")
        self.saved = self.refused = 0

    async def keep_score(self, pause: Callable[[], float], goes_on: Callable[[], bool]) -> None:
        path = f"{self.pad.get_absolute_url()}sheet/"
        writer = secrets.token_hex(12)
        reader = Browser(self.site.url, f"/ws/pad/{self.pad.pk}/", "", asyncio.Event())
        try:
            await self.visitor.ask(self.pad.get_absolute_url())
            while self.saved < ROUNDS and goes_on() and not self.refused:
                await asyncio.sleep(pause())
                scored: sheet.Round = {"sides": [{"melded": 5 * self.saved}, {"left": 20}], "notes": ["", ""]}
                self.sheet["matches"][0]["rounds"].append(scored)
                edit = {"writer": writer, "edits": self.saved + 1, "base": self.saved + 1}
                answer = await self.visitor.ask(path, {**edit, "sheet": json.dumps(self.sheet)})
                self.saved += answer.status == HTTPStatus.OK
                self.refused += answer.status != HTTPStatus.OK
                await self.visitor.ask(path)
        finally:
            reader.leave()

    def is_as_acknowledged(self) -> bool:
        """Every round is stored, and was written once."""
        stored = Pad.objects.get(pk=self.pad.pk)
        return not self.refused and (stored.sheet, stored.version) == (self.sheet, self.saved + 1)
