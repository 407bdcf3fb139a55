"""What `TaughtClassifier` gains, what it expects, and what it costs."""
