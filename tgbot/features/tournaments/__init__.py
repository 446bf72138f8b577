"""Swiss tournaments of duels in a group, from the sign-up to the podium."""
