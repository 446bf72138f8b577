"""The screens of riddles."""
