"""Data sets, labels, imbalance measures and the neighbour search. Needs no Java."""
