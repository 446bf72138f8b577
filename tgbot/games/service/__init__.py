"""The use cases of a game. They check who may act, and render no screens."""
