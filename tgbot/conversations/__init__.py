"""python-telegram-bot handlers: they read taps and typed text, and call the use cases."""
