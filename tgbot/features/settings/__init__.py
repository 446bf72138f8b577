"""/settings and /language, for a group or for one user."""
