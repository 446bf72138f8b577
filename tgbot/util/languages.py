"""The languages that have a catalogue in `locales/`."""

LANGUAGES = ("fa", "en")
