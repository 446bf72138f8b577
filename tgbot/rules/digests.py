"""Keyed hashes, for signatures, ids and random seeds."""

import hmac


def keyed(secret: str, *parts: object) -> str:
    """The HMAC-SHA256 of the parts, in hex."""
    return hmac.new(secret.encode(), ":".join(map(str, parts)).encode(), "sha256").hexdigest()
