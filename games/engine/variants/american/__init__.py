"""Modern American Canasta."""
