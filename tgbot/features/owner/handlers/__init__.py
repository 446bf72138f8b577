"""The handlers of the owner's feature."""
