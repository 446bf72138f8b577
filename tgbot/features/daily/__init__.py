"""The daily code: one try a day for each player, with streaks and a leaderboard for each group."""
