"""Games are told apart by an animal, which is easier to spot and to say than an id."""

MASCOTS = {
    "fox": "🦊", "owl": "🦉", "lion": "🦁", "panda": "🐼", "frog": "🐸", "whale": "🐳",
    "bee": "🐝", "turtle": "🐢", "rabbit": "🐰", "penguin": "🐧", "tiger": "🐯", "octopus": "🐙",
    "parrot": "🦜", "peacock": "🦚", "dolphin": "🐬", "butterfly": "🦋", "elephant": "🐘",
    "giraffe": "🦒", "koala": "🐨", "wolf": "🐺", "eagle": "🦅", "squirrel": "🐿", "swan": "🦢",
    "cat": "🐱",
}  # fmt: skip
PUZZLE_ICON = "🗝"
"""A puzzle, which has only one player, is shown with this instead."""
