"""The use cases of a game. They hold every check, and draw no screen."""
