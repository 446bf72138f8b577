"""The bot's settings, from the environment or a .env file."""
