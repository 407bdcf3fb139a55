"""The papers' studies, the benchmark and their results."""
