"""Moves that are typed rather than tapped."""
