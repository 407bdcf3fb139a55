"""What each part of `TaughtSampler` adds."""
