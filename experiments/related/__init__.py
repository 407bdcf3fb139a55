"""Whether the score that `train` prints is the one that fresh rows get. See docs/evidence/gains.md."""
