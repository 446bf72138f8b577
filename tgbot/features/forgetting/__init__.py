"""/forgetme: deleting a user's data. Each feature lists its own part in `Feature.forgets`."""
