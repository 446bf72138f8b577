"""A game against a computer, begun with one tap and no lobby."""
