"""The pages that lead to everything else: /start, /help, /rules, /privacy and /games."""
