"""What the bot's owner has: figures on its use, bans, reports, and a pause of every clock."""
