"""The pieces of the table that a game draws in its own way."""

from games.engine.cards import Cards
from games.engine.rules import AmericanRules, Rules
from games.engine.variants.american import checks, score
from games.engine.view import View

from .fragments import Context, fragment


@fragment("board/team_foot.html", 1000)
def _foot(side: str, threes: Cards, need: int, opened: bool) -> Context:
    return {"side": side, "threes": threes, "need": need, "opened": opened}


@fragment("board/stock.html", 500)
def stock(count: int, above_turn_card: int | None = None) -> Context:
    return {"count": count, "above_turn_card": above_turn_card}


@fragment("board/american_foot.html", 1000)
def _american_foot(side: str, threes: tuple[tuple[Cards, int], ...], talon: int, need: int, opened: bool) -> Context:
    return {"side": side, "colours": threes, "talon": talon, "need": need, "opened": opened}


class Look:
    def foot(self, language: str, view: View, team: int, side: str) -> str:
        need = view.rules.requirement(view.scores[team])
        return _foot(language, side, view.red_threes[team], need, bool(view.melds[team]))

    def stock(self, language: str, view: View) -> str:
        return stock(language, view.stock)


class AmericanLook(Look):
    def foot(self, language: str, view: View, team: int, side: str) -> str:
        rules, melds = checks.american(view.rules), view.melds[team]
        colours = filter(None, score.by_colour(view.red_threes[team]))
        threes = tuple((colour[:1] * len(colour), score.three_points(rules, colour, melds)) for colour in colours)
        talon = sum(view.reserves[team :: rules.teams])
        return _american_foot(language, side, threes, talon, rules.requirement(view.scores[team]), bool(melds))

    def stock(self, language: str, view: View) -> str:
        return stock(language, view.stock, view.stock - checks.american(view.rules).turn_card)


LOOKS = {Rules.game: Look(), AmericanRules.game: AmericanLook()}
