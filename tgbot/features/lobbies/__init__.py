"""Lobbies: gathering players for a game, in a group or by invitation, and for a rematch."""
