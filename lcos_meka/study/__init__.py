"""Cross-validated comparisons of samplers and learners, and their reports."""
