"""Games are told apart by an animal, which is easier to spot and to say than an id."""

MASCOTS = {
    "fox": "🦊", "owl": "🦉", "lion": "🦁", "panda": "🐼", "frog": "🐸", "whale": "🐳",
    "bee": "🐝", "turtle": "🐢", "rabbit": "🐰", "penguin": "🐧", "tiger": "🐯", "octopus": "🐙",
    "parrot": "🦜", "peacock": "🦚", "dolphin": "🐬", "butterfly": "🦋", "elephant": "🐘",
    "giraffe": "🦒", "koala": "🐨", "wolf": "🐺", "eagle": "🦅", "squirrel": "🐿", "swan": "🦢",
    "cat": "🐱",
}  # fmt: skip
DAILY_ICON = "🗝"
"""A try at the daily code is named by this instead."""
