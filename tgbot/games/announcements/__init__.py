"""Who is told what about a game's events."""
