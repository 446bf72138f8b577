"""A lobby's use cases."""
