"""Inline mode: a challenge card that can be sent to any chat, and that follows its game there."""
