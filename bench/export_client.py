"""Times an export's client. Prints the seconds of an episode with one command, and of each further command."""

import sys
import time
from pathlib import Path

from redcase_client import Episode


def play(archive: Path, case: str, digest: str, commands: int) -> float:
    started = time.perf_counter()
    episode = Episode(archive, case, digest)
    try:
        for _ in range(commands):
            episode.call("shell", {"command": "echo hello"})
        episode.finish()
    finally:
        episode.close()
    return time.perf_counter() - started


def main() -> None:
    archive, case, digest, further = Path(sys.argv[1]), sys.argv[2], sys.argv[3], int(sys.argv[4])
    one = play(archive, case, digest, 1)
    many = play(archive, case, digest, 1 + further)
    print(one, (many - one) / further)


if __name__ == "__main__":
    main()
