"""Bots: a seat's view in, a move out. Nothing here imports Django."""
