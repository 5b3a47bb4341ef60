"""Bots for Modern American: one set of rules of thumb, whose weights were tuned by self-play."""
