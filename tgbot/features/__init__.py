"""One folder for each feature. None imports another, and `tgbot/installed.py` lists them."""
