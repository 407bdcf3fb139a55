"""Data files. Each is opened as a sheet of cells or as a typed table, which then gets its labels."""
