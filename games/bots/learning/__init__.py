"""Training the networks by self-play. This needs Numba, which the site does not."""
