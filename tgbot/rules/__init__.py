"""The game as immutable values. No I/O; time and randomness are arguments."""
