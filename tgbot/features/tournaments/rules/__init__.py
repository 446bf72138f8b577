"""The tournament as a value, and how its rounds are paired."""
