"""What a riddle is, how a person would solve it, and how one is dealt."""
