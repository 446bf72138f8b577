"""The building blocks of screens: texts, names, times, buttons and pictures."""
