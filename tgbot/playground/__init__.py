"""A strict Bot API emulator and a Telegram-like web page. Neither knows about the game."""
