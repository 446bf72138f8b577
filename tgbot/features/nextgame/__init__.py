"""A member asks to be told, once, when a table next opens in their group."""
