"""The game in a player's words. Each function answers in the active language."""
