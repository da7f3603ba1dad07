"""Driving the user's own Cooja."""
