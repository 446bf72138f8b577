"""/settings and /language."""
