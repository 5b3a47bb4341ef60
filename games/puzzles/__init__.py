"""Puzzles and lessons in strategy: single decisions from bots’ play, set on the real table."""
