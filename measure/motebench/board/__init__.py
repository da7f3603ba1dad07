"""A real TelosB, on a USB port."""
