"""The daily deal and challenges: one person with bots, on cards that others play too."""
