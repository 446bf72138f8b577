"""The Redis server that the bot starts without a REDIS_URL, and file compaction for any Redis."""
