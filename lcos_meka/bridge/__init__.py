"""What the Java filters call, in-process or through a worker."""
