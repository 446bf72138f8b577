"""What is stored about games."""
