"""Pictures of cards, charts and podiums. A screen only describes one; the outbox draws it."""
