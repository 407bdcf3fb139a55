"""The resampling methods: one base class, one registry, one file a method."""
