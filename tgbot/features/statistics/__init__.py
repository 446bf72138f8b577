"""/stats: a player's totals, and their record against each opponent."""
