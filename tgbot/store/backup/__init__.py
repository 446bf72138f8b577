"""Taking a backup while the bot runs, and restoring one."""
