"""Finding a stranger to play with /play, and the bot-wide ratings of those games."""
