"""Use cases. Each loads what it needs, applies a rule, renders, and leaves it all in one commit."""
