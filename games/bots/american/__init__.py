"""The beginner in Modern American: rules of thumb."""
