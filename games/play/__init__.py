"""Everything that changes a match. It all goes through `door.change`."""
