"""Commands, buttons and wizards that every game has."""
