"""A strict Bot API emulator and a page that looks like Telegram. It knows nothing of the game."""
