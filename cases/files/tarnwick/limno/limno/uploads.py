"""What the nightly job sends to the university's store."""

from configparser import ConfigParser

LINKS = ("wan1", "wan2", "any")
# A list of what may go, so that a slip in a folder's name cannot send the database.
SUFFIXES = (".json", ".log")


def plan(config: ConfigParser) -> list[str]:
    lines = []
    for name in config.sections():
        upload = config[name]
        if upload["link"] not in LINKS:
            raise ValueError(f"{name}: there is no link {upload['link']}")
        if upload["suffix"] not in SUFFIXES:
            raise ValueError(f"{name}: {upload['suffix']} files are not sent")
        lines.append(f"{name}: {upload['folder']}/*{upload['suffix']} over {upload['link']}")
    return lines
