from .match import Match, Move, Round, Seat
from .saved import SavedRules
from .servers import Presence, Server
from .study import Rating, Review
from .talk import ChatLine, Comment, Report

__all__ = [
    "ChatLine", "Comment", "Match", "Move", "Presence", "Rating", "Report", "Review", "Round", "SavedRules",
    "Seat", "Server",
]  # fmt: skip
