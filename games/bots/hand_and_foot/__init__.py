"""The beginner in Hand and Foot: rules of thumb."""
