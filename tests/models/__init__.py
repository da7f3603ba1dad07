"""Slow, plain Python models, for algorithms that no installed library offers."""
