"""Checks the list of servers before the poller gets it, since the poller stops at the first mistake."""

import configparser


def problems(text: str, clients: set[str]) -> list[str]:
    config = configparser.ConfigParser()
    try:
        config.read_string(text)
    except configparser.Error as error:
        return [str(error)]
    found = []
    for name in config.sections():
        section = config[name]
        if "." not in name:
            found.append(f"{name}: give the full name")
        if section.get("client") not in clients:
            found.append(f"{name}: no such client")
        warn = section.get("disk_warn", "")
        if not warn.isdigit() or not 50 <= int(warn) <= 95:
            found.append(f"{name}: disk_warn must be from 50 to 95")
    return found
