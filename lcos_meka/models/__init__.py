"""Saved models, reading new rows by a model's columns, and writing its predictions."""
