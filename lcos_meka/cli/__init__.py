"""The lcos-meka command: one file a command. Commands import their work when they run."""
