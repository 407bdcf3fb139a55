"""What the cells of a file or a frame mean: numbers, categories, text, dates, vectors and tags."""
