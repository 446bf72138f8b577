"""Users, groups and updates: who is asking, what handles it, and where replies go."""
