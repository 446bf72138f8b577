"""The use cases of the owner's feature."""
