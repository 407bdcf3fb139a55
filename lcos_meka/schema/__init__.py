"""What a table's columns mean: `infer` decides it once, and `read` applies it and guesses nothing."""
