"""The parser of typed moves. Start at `reader.read`; the word lists are in `vocabulary/`.

`scanner` gives each token its possible senses, as tags (`tags`). Each combination of senses is
trimmed of chatter (`trimming`), parsed (`questions`, `guesses`) and scored (`doubt`). `decision`
then picks what to offer the player.
"""
