"""PNG output for quaybar."""

import struct
import zlib

import quaybar


def chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png(text: str, gs1: bool = False, height: int = 40) -> bytes:
    """Draw the barcode in black and white."""
    margin = [False] * 10
    row = bytes(0 if black else 255 for black in margin + quaybar.stripes(text, gs1) + margin)
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", len(row), height, 8, 0, 0, 0, 0))
    pixels = chunk(b"IDAT", zlib.compress((b"\0" + row) * height))
    return b"\x89PNG\r\n\x1a\n" + header + pixels + chunk(b"IEND", b"")
