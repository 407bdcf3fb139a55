"""Reading and writing data files and saved models."""
