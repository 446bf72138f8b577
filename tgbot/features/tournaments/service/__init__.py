"""A tournament's use cases."""
