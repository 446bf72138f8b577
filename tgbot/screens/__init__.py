"""A view and a language in, text and keyboard out. Nothing here talks to Telegram or Redis."""
