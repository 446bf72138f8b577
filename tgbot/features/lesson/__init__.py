"""The lesson: a short scripted game that teaches a newcomer to play."""
