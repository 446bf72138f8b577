"""Inline mode: a challenge card that can be sent to any chat, and then shows its game's score."""
