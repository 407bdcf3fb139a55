"""Multi-label classifiers written in Python."""
