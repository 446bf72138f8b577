"""Receiving updates, and handling each exactly once."""
