"""The Redis server that the bot starts when no REDIS_URL is given."""
