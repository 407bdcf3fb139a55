"""Rows that a strong classifier labels, as a sampler and as a wrapper around any learner."""
