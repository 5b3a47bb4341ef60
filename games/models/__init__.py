from .deals import DealSet, SharedDeck
from .group import Group
from .holiday import Holiday
from .kinds import Kind
from .match import HandOrder, Match, Move, Round, Seat, SeenHand, Stint
from .saved import SavedRules
from .servers import KeyMark, Presence, Server
from .study import Drill, Feats, PuzzleTry, Rating, Review
from .talk import ChatLine, Comment, Report
from .wish import Wish

__all__ = [
    "ChatLine", "Comment", "DealSet", "Drill", "Feats", "Group", "HandOrder", "Holiday", "KeyMark", "Kind", "Match",
    "Move", "Presence", "PuzzleTry", "Rating", "Report", "Review", "Round", "SavedRules", "Seat", "SeenHand", "Server",
    "SharedDeck", "Stint", "Wish",
]  # fmt: skip
