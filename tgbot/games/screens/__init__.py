"""A game's screens: a scene and a language in, a text and a keyboard out."""
