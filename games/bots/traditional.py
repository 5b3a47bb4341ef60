"""Club and expert in the traditional game."""

from random import Random

from games.engine.cards import WILDS
from games.engine.moves import Move
from games.engine.pile import is_frozen
from games.engine.view import View

from . import beginner
from .judge import best_move, forced, options
from .network import trained

# Club cannot tell apart moves that are closer than this many points, and sees less clearly as the pile grows.
CLUB_BLUR, CLUB_BLUR_PER_CARD = 70, 11


def _glaring(view: View, move: Move) -> bool:
    """What no club player does by mistake: throw a wild card, or leave or hand over a big pile."""
    if move.card in WILDS:
        return True
    gift = move.card is not None and move.card[0] in view.theirs and not is_frozen(view.rules, view.pile, view.theirs)
    return len(view.pile) >= beginner.BIG_PILE and (gift or move.do == "draw")


def club(view: View, rng: Random) -> Move:
    if move := forced(view):
        return move
    best, *others = options(trained(), view)
    plain = [option for option in others if not _glaring(view, option.move)]
    blur: float = CLUB_BLUR + CLUB_BLUR_PER_CARD * len(view.pile)
    if view.rules.play_on_without_stock:
        blur /= 3  # The network has had less practice at the classic game, and has less to spare there.
    return max([best, *plain], key=lambda option: option.value + rng.uniform(0, blur)).move


def expert(view: View, rng: Random) -> Move:
    return best_move(trained(), view)
