"""Friends and clubs. They know matches; matches do not know them."""
