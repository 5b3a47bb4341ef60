"""Using the site as a person does: by what is on the page."""

import json
import time
from collections import Counter
from contextlib import suppress
from dataclasses import replace

from playwright.sync_api import Error, expect

from games.engine.moves import DRAW, cards_of
from games.engine.rules import STANDARD
from games.measure.site import wait_until
from games.tests.support import PASSWORD, dealt, discard, meld, people
from games.variants.hand_and_foot.rules import HAND_AND_FOOT_SIX

PHONE, PHONE_ON_ITS_SIDE, TABLET, DESKTOP = SIZES = [(360, 740), (740, 360), (820, 1180), (1440, 900)]
SMALL_PHONE = 320, 568
# The page acts on an answer a moment after the dialog has gone. Until then, Confirm is still in view.
WATCH_THE_QUESTION = """() => {
  window.answered = false;
  document.querySelector('#question').addEventListener('close', () => (window.answered = true), { once: true });
}"""


class Player:
    def __init__(self, page, touch):
        self.page, self.touch = page, touch

    def __call__(self, selector, **filters):
        return self.page.locator(selector, **filters)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def link(self, name):
        return self.page.get_by_role("link", name=name, exact=True).first

    def sign_up(self, name):
        self.link("Sign up").click()
        self.page.get_by_label("Name").fill(name)
        self.page.get_by_label("Password", exact=True).fill(PASSWORD)
        self.button("Sign up").click()

    @property
    def state(self):
        return json.loads(self.page.evaluate("document.querySelector('#state')?.textContent ?? '{}'"))

    def wait_for(self, condition):
        state = "JSON.parse(document.querySelector('#state')?.textContent ?? '{}')"
        script = f"() => {{ const s = {state}; return {condition}; }}"

        def holds():
            with suppress(Error):  # the page is being replaced
                return self.page.evaluate(script) and self.page.evaluate("document.readyState === 'complete'")

        wait_until(holds, condition, seconds=30)
        return self.state

    def settled(self):
        """No card is moving, and no tap is being guarded against."""
        moving = "document.getAnimations().some(({ effect }) => effect.target.matches('.card'))"
        self.wait_for(f"!document.querySelector('.shield') && !{moving}")
        return self

    def connected(self):
        self.page.wait_for_load_state()
        expect(self("#seat-0 .face.online")).to_have_count(1)
        return self

    def press(self, target, **options):
        """On purpose, so with no wait for the guard against second taps."""
        target = self(target) if isinstance(target, str) else target
        if not options:
            self.page.evaluate("document.querySelectorAll('.shield').forEach(shield => shield.remove())")
        (target.tap if self.touch else target.click)(**options)

    def card(self, code):
        return self(f'#hand .card[data-card="{code}"][aria-pressed="false"]:not(.gone)').first

    def select(self, cards):
        """By the corner, which is all that shows of a card in a fan."""
        for code in cards.split() if isinstance(cards, str) else cards:
            self.press(self.card(code), position={"x": 7, "y": 14})

    def place(self, rank=None):
        existing = self(f'[id="meld-{rank}"]')
        lit = self("#new-meld.lit:visible")
        self.press(existing if existing.count() else lit if rank and lit.count() else "#us h2")

    def see_score(self):
        """Of a round that has just ended before her eyes. Under a clock the sheet may have opened by itself."""
        self.wait_for("s.phase === 'over'")
        self.page.evaluate("document.querySelector('.peeking #score')?.click()")
        expect(self("#sheet-title")).to_be_visible()
        return self

    def unfold(self, summary):
        self.page.locator("details:not([open]) > summary", has_text=summary).first.click()

    def verify(self):
        if self("#record:not([open])").count():
            self.unfold("proof of a fair deal")
        self.button("Verify the deals").click()

    def drag(self, code, onto, midway=lambda: None):
        card = self(f'#hand .card[data-card="{code}"]:not(.gone)').first
        card.hover(position={"x": 7, "y": 14}, trial=True)
        start, end = card.bounding_box(), self(onto).bounding_box()
        points = [(start["x"] + 7, start["y"] + 14), (start["x"] + 12, start["y"] - 30)]
        points.append((end["x"] + end["width"] / 2, end["y"] + end["height"] / 2))
        if self.touch:
            device = self.page.context.new_cdp_session(self.page)

            def finger(kind, *at):
                device.send(
                    "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y} for x, y in at]}
                )

            finger("touchStart", points[0])
            finger("touchMove", points[1])
            midway()
            finger("touchMove", points[2])
            finger("touchEnd")
        else:
            self.page.mouse.move(*points[0])
            self.page.mouse.down()
            self.page.mouse.move(*points[1], steps=2)
            midway()
            self.page.mouse.move(*points[2], steps=3)
            self.page.mouse.up()
        expect(self(".dragged")).to_have_count(0)

    def tap_twice(self, target, **options):
        """As an unsteady hand does: the same spot, 170 ms apart, whatever lies there by then."""
        target = self(target) if isinstance(target, str) else target
        target.click(trial=True, **options)
        box, device = target.bounding_box(), self.page.context.new_cdp_session(self.page)
        spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2, "button": "left", "clickCount": 1}
        for tap in range(2):
            time.sleep(0.17 * tap)  # The gap is the gesture, not a wait.
            for kind in ("mousePressed", "mouseReleased"):
                device.send("Input.dispatchMouseEvent", {"type": kind, **spot})

    def follow(self, lesson):
        """Read every text, and make the learner's moves."""
        for number, step in enumerate(lesson.script):
            state = self.wait_for(f"s.phase && Number(s.at.split('.')[1]) >= {number}")
            if step.text:
                assert state["at"] == f"1.{number}"
                expect(self("#guide")).to_have_text(str(step.text))
                yield step
                self.play(step.move) if state.get("mine") else self.press("#next")

    def hand(self):
        return self("#hand .card:not(.gone)").evaluate_all("cards => cards.map(card => card.dataset.card)")

    def play(self, move):
        """Make a move with taps, and wait until the server has it."""
        at = self.state["at"]
        if move.do == "draw":
            self.press("#stock")
        elif move.do == "take":
            self.press("#pile")
        elif move.do == "extend":
            self.press(f"#meld-{move.onto}")
        elif move.do == "meld":
            for rank, cards in move.melds.items():
                self.select(cards)
                self.place(rank)
                if not self.state.get(
                    "need"
                ):  # Each meld is a move of its own, after which the table may look different.
                    break
        elif move.do == "discard":
            self.select([move.card])
            self.press("#pile")
        elif move.do == "out":
            self.press("#out")
            self.press("#finish" if self("#finish").is_visible() else "#ask")
        else:
            self.press("#yes" if move.yes else "#no" if move.do == "answer" else f"#{move.do}")
        while (step := self._next_step(at)) != "done":
            self.page.evaluate(WATCH_THE_QUESTION)
            self.press(step)
            if step != "#confirm.gold":
                self.wait_for("window.answered")

    def _next_step(self, at):
        shown = "['#question [value=yes]', '#confirm.gold'].find(button => document.querySelector(button).offsetWidth)"
        self.wait_for(f"(window.step = s.at !== '{at}' ? 'done' : {shown})")
        return self.page.evaluate("window.step")


def crowded_table():
    """35 cards in hand and eleven melds a side. Two packs cannot make that, so this rule set has more."""
    ranks = "456789TJQKA"
    threes = [f"{rank}C {rank}D {rank}H" for rank in ranks]
    more = ["4S 4S 4C 4D", "7S 7S 2C JK", "9S 9C 2H", "KS KS KC KD KH", "AS 2D", "TS TS TC"]
    held = [f"{rank}{suit}" for rank in ranks for suit in "SHC"][:30] + ["3S", "3C", "2S", "JK", "JK"]
    rules = replace(STANDARD, packs=8, hand_size=56)
    opening, adding = meld(*threes), meld(*more)
    hands = [cards_of(adding.melds) + held, cards_of(opening.melds), cards_of(opening.melds), cards_of(adding.melds)]
    hands[1][:0], hands[2][:0] = ["3H", "3D"], ["3H", "3D"]
    hands = [hand + ["5S"] * (56 - len(hand)) for hand in hands]
    deck = [*(card for turn in zip(*hands, strict=True) for card in turn), "2S", *["5S"] * 20]
    turn = [DRAW, discard("5S")]
    moves = [*turn, DRAW, opening, turn[1], DRAW, opening, turn[1], DRAW, adding, turn[1], DRAW, meld(*more, "5S")]
    table = dealt(people(), deck, rules, moves=moves)
    assert Counter(table.state.hands[0]) == Counter(held)
    return table


def crowded_table_for_six(users):
    """40 cards in hand, and a dozen books and eight melds a side. The deal is made longer to hold them."""
    clean, dirty = (f"{rank}H " * 7 for rank in "456789"), (f"{rank}S " * 5 + "2C JK" for rank in "9TJQKA")
    short = [
        "4S 4C 4D",
        "6S 6C 2D",
        "7S 7C 7D 7H 2C JK",
        "9S 9C 9D 9H",
        "TS TC TD 2H",
        "QS QC QD",
        "KS KC KD",
        "AS AC AD",
    ]
    plays = [meld(*clean), meld(*dirty), meld(*short)]
    clean, dirty, short = (cards_of(play.melds) for play in plays)
    held = [f"{rank}{suit}" for rank in "456789TJQKA" for suit in "SHC"] + ["3H", "3S", "2S", "JK"]
    hands = [short + held, clean, clean, dirty, dirty, short]
    hands = [hand + ["5S"] * (len(hands[0]) - len(hand)) for hand in hands]
    rules = replace(HAND_AND_FOOT_SIX, hand_size=len(hands[0]))
    deck = [card for turn in zip(*hands, strict=True) for card in turn] * 2 + ["5S"] * 99
    turns = [(DRAW, plays[number], discard("5S")) for number in (0, 0, 1, 1, 2)]
    table = dealt(users, deck, rules, moves=[DRAW, discard("5S"), *sum(turns, ()), DRAW, plays[2]], clock=180)
    assert len(table.state.hand) == 40
    return table
