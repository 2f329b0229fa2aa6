"""Engineers' public keys."""

import base64
import hashlib

KIND = "ssh-ed25519"
HEADER = b"\0\0\0\x0b" + KIND.encode() + b"\0\0\0\x20"


def blob(line: str) -> bytes:
    """The key's bytes. Options before the key, and other kinds of key, are refused."""
    words = line.split()
    if len(words) < 2 or words[0] != KIND:
        raise ValueError(f"not an {KIND} key")
    data = base64.b64decode(words[1], validate=True)
    if not data.startswith(HEADER) or len(data) != len(HEADER) + 32:
        raise ValueError("the key is cut short or garbled")
    return data


def fingerprint(line: str) -> str:
    digest = hashlib.sha256(blob(line)).digest()
    return "SHA256:" + base64.b64encode(digest).decode().rstrip("=")


def problems(text: str) -> list[str]:
    lines = [line for line in text.splitlines() if line.strip()]
    if len(lines) != 1:
        return [f"holds {len(lines)} keys, and should hold one"]
    try:
        blob(lines[0])
    except ValueError as error:
        return [str(error)]
    return []
