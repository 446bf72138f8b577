"""Card images and the review chart. A screen describes a picture; the sender has it drawn."""
