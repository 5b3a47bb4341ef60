"""What a puzzle is about, told from the coach's reason for its answer."""

from games.coach.merits.outcome import Outcome
from games.coach.merits.rule import Merit
from games.coach.merits.safety import SAFER
from games.engine.cards import WILDS

# Those of the lessons come first.
THEMES = ("safe", "freezing", "baiting", "opening", "partner", "out", "pile", "melding", "keeping")
BY_REASON = {
    **dict.fromkeys(("freezes", "wild_stops", "keeps_pair_for_frozen"), "freezing"),
    "baits": "baiting",
    **dict.fromkeys(("opens", "waits_to_open", "opens_cheaply", "keeps_for_opening"), "opening"),
    **dict.fromkeys(("partner_can_add", "shows_partner", "partner_collects", "keeps_fitting"), "partner"),
    **dict.fromkeys(("they_near_out", "stock_ends", "readies_out", "pile_is_a_burden"), "out"),
}


def theme_of(reason: Merit, best: Outcome, other: Outcome) -> str:
    code = reason["code"]
    if (best.does == "out") != (other.does == "out"):
        return "out"
    if best.has_opened != other.has_opened:
        return "opening"
    if code in BY_REASON:
        return BY_REASON[code]
    if best.known.view.phase == "draw":
        return "pile"
    if code in SAFER or code.startswith(("feeds_", "starves_")):
        return "safe"
    if other.thrown in WILDS or best.lying == other.lying:
        return "keeping"
    return "melding"
