"""The Bot API client: HTTP, responses and errors."""
