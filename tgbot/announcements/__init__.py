"""Subscribers that tell people what happened: an event in, letters in the outbox out."""
