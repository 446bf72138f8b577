"""Reading typed moves. `reader.py` is the way in, and `vocabulary/` holds the words."""
