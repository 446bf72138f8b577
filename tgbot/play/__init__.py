"""Use cases. Each checks who may act, applies a rule and emits events. None renders anything."""
