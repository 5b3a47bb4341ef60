"""What the coach asks of a game: the price of a play, a better one, and how both fare in imagined deals."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from random import Random

from games.bots.chances import Fit
from games.bots.mind import Play
from games.coach.merits.rule import Merit
from games.engine.game import game_of, load_part
from games.engine.moves import Move
from games.engine.rules import Rules
from games.engine.view import View

from .trial import Trial


class Adviser(ABC):
    """One seat's view, when it must decide."""

    def __init__(self, view: View) -> None:
        self.view = view

    @abstractmethod
    def may_take(self) -> bool:
        """Whether the pile offers anything, so that drawing is a choice."""

    @abstractmethod
    def priced(self, moves: Sequence[Move]) -> Play: ...

    @abstractmethod
    def finished(self, begun: Sequence[Move] = ()) -> Play:
        """The best play that begins with these melds."""

    @abstractmethod
    def best(self, played: Play) -> Play:
        """To set beside that play: one that keeps its melds or its discard, if that is about as good as any."""

    @abstractmethod
    def rivals(self, move: Move) -> Iterator[Play]:
        """The plays that begin otherwise, the most telling first."""

    @abstractmethod
    def is_same(self, one: Play, other: Play) -> bool: ...

    @abstractmethod
    def try_both(self, trial: Trial, plays: tuple[Play, Play], deals: int, rng: Random) -> None:
        """Add so many imagined deals to the trial."""

    @abstractmethod
    def played_out(self, plays: Sequence[Play], deals: int, turns: int, rng: Random) -> list[list[float]]:
        """The team's lead by deal and play: as expected after so many more turns of hers, or real if the round ends."""

    @staticmethod
    def plays_out_quickly() -> bool:
        """Whether a round takes it milliseconds."""
        return False

    def routine_reason(self) -> Merit | None:
        """For a move of the game's own that needs no thought."""
        return None

    @staticmethod
    @abstractmethod
    def outlooks(views: Sequence[View]) -> list[float]:
        """Each is of a seat that has just discarded: its team's expected lead over the next team in this round."""

    @staticmethod
    @abstractmethod
    def fit(rules: Rules) -> Fit: ...


def adviser_of(rules: Rules) -> type[Adviser]:
    adviser: type[Adviser] = load_part(game_of(rules).adviser)
    return adviser


def adviser_for(view: View) -> Adviser:
    return adviser_of(view.rules)(view)
