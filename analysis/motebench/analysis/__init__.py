"""Statistics and tables. Reads results; never builds or runs."""
