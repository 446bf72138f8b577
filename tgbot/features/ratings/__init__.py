"""A group's /top: its players' ratings, and its spectators' predictions of who will win."""
