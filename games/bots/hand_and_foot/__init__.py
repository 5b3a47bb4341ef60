"""The bots of Hand and Foot."""
