"""Values that follow from a secret."""

import hmac


def keyed(secret: str, *parts: object) -> str:
    """A digest that cannot be worked out without the secret."""
    return hmac.new(secret.encode(), ":".join(map(str, parts)).encode(), "sha256").hexdigest()
