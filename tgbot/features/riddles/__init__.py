"""Riddles: a few answered questions that exactly one code fits, alone or with a whole group."""
