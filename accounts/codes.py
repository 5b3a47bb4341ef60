"""Codes that people read out and type."""

import secrets

# No two of these are easily confused, in print or on the telephone.
SIGNS = "ACFHJKLQRUWXY34679"


def draw(length: int) -> str:
    return "".join(secrets.choice(SIGNS) for _ in range(length))


def tidy(typed: str) -> str:
    """
    >>> tidy(" ac3-f4h ")
    'AC3F4H'
    """
    return "".join(char for char in typed.upper() if char.isalnum())
