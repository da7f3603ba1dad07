"""The results format, which is all that analysis knows of measuring."""
