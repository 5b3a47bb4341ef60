"""The master: it imagines the hidden cards, and plays its best few options on in each such deal."""
