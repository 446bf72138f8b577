"""The loops that keep the bot going, and its web endpoints."""
