"""The version of the messages between the Java filter and Python. Both sides must have the same."""

VERSION = 2
GREETING = f"lcos-meka worker, protocol {VERSION}\n".encode()
