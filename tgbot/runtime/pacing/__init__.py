"""Keeping writes within Telegram's rate limits."""
