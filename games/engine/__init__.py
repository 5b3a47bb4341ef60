"""The rules of Canasta, with no I/O: a round is its deck and its moves."""
