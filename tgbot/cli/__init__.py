"""The `tgbot` command and its subcommands."""
