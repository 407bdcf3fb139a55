"""Feature encoding and the neighbour search."""
