"""A tournament's cards and news."""
