"""What the `tgbot` command does, one file for each subcommand."""
