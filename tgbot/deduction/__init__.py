"""What a view implies: the notepad, computer players, hints and the review."""
