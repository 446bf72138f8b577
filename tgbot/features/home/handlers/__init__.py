"""/start, the help pages, /games, and commands typed by name."""
