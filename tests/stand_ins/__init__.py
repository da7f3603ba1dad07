"""Things that the tests cannot have for real: a TelosB, and Cooja."""
