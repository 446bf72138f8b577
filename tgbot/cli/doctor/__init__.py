"""`tgbot doctor`: checks a set-up, and says how to fix it."""
