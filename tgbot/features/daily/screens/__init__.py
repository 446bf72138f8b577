"""The daily code's cards."""
