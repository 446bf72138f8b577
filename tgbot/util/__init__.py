"""Small helpers that several layers need."""
