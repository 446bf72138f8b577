"""The use cases of riddles."""
