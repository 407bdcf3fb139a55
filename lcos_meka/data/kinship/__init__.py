"""Rows that must not be tested apart: added rows and their parents, copies, and rows with one ID."""
