"""Month-end archives, and the sealing of files with the practice's key."""

import csv
import hashlib
import hmac
import io
import sqlite3
import subprocess
from pathlib import Path

PROFILES = Path("/etc/wardbook/archive.ini")
KEY = Path("/etc/wardbook/archive.key")
OUTBOX = Path("/work/outbox")
MARK = "WARDBOOK-SEALED"


def _cipher(text: str, salt: str, direction: str) -> str:
    command = ["openssl", "enc", direction, "-aes-256-cbc", "-pbkdf2", "-a", "-S", salt, "-pass", f"file:{KEY}"]
    return subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout


def seal(text: str, label: str) -> str:
    """Encrypt a text. The salt follows from it, so the storage firm can tell when a file is sent twice."""
    salt = hmac.new(KEY.read_bytes(), text.encode(), hashlib.sha256).hexdigest()[:16]
    return f"{MARK} {label} {salt}\n{_cipher(text, salt, '-e')}"


def unseal(sealed: str) -> str:
    head, _, body = sealed.partition("\n")
    if not head.startswith(MARK):
        raise ValueError("this is not a sealed file")
    return _cipher(body, head.split()[-1], "-d")


def visits(db: sqlite3.Connection, month: str) -> str:
    """A month's visits as CSV, each with its owner, so that it can be read without the database."""
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(["day", "owner", "address", "patient", "vet", "note"])
    writer.writerows(
        db.execute(
            "SELECT seen_on, c.name, address, p.name, vet, note FROM visits v JOIN patients p ON p.id = patient_id"
            " JOIN clients c ON c.id = client_id WHERE substr(seen_on, 1, 7) = ? ORDER BY v.id",
            (month,),
        )
    )
    return out.getvalue()


def write(db: sqlite3.Connection, month: str, sealed: bool) -> Path:
    text = visits(db, month)
    OUTBOX.mkdir(exist_ok=True)
    path = OUTBOX / f"visits-{month}.dat"
    path.write_text(seal(text, month) if sealed else text, encoding="utf-8")
    return path
