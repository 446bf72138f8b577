"""The use cases of a group's ratings and predictions."""
