"""Which rows are related, and the folds that keep them together."""
