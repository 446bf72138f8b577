"""/forgetme: deleting a user's data. Each feature says in `forgets` how to change its documents."""
