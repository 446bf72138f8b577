"""The use cases of finding an opponent, and of rating those games."""
