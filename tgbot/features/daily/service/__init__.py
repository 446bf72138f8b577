"""The daily code's use cases."""
