"""A tournament's cards and notices."""
