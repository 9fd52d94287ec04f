"""A tab's state goes up with every request. With a long history it would take Wi-Fi several round trips."""

import base64
import zlib

_SHORTEST = 4_000
_LONGEST = 250_000  # so that a short request never stands for much work


def packed(json: bytes) -> str:
    return (base64.b64encode(zlib.compress(json, 1)) if _SHORTEST <= len(json) <= _LONGEST else json).decode()


def unpacked(text: str) -> str | bytes:
    """The JSON, or nothing if the text is damaged."""
    if text.startswith("{"):
        return text
    try:
        return zlib.decompressobj().decompress(base64.b64decode(text), _LONGEST)
    except (ValueError, zlib.error):
        return ""
