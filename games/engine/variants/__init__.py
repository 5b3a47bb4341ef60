"""How each game behaves. A variant holds no state, and states only where it differs from the traditional game."""

from ..rules import AmericanRules, HandAndFootRules, Rules
from .american.game import American
from .hand_and_foot.game import HandAndFoot
from .traditional import Variant as Variant

VARIANTS = {Rules.game: Variant(), AmericanRules.game: American(), HandAndFootRules.game: HandAndFoot()}


def variant_of(rules: Rules) -> Variant:
    return VARIANTS[rules.game]
