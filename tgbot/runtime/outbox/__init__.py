"""Sending the messages that commits have queued."""
