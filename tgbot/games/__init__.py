"""The core that every mode uses: a stored game, its moves and clock, its cards and board."""
