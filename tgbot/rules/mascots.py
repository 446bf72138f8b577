"""The animals that label games. An animal is easier to spot and to say than an id."""

MASCOTS = {
    "fox": "🦊", "owl": "🦉", "lion": "🦁", "panda": "🐼", "frog": "🐸", "whale": "🐳",
    "bee": "🐝", "turtle": "🐢", "rabbit": "🐰", "penguin": "🐧", "tiger": "🐯", "octopus": "🐙",
    "parrot": "🦜", "peacock": "🦚", "dolphin": "🐬", "butterfly": "🦋", "elephant": "🐘",
    "giraffe": "🦒", "koala": "🐨", "wolf": "🐺", "eagle": "🦅", "squirrel": "🐿", "swan": "🦢",
    "cat": "🐱",
}  # fmt: skip
PUZZLE_ICON = "🗝"
"""Shown instead of an animal for a one-player game, such as the daily code."""
