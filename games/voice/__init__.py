"""Voice at the table. Sound goes between the browsers; the site only introduces them, and stores nothing of a call."""
