"""The JVM and the Java learners, as seen from Python."""
