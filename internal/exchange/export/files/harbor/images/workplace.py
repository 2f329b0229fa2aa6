#!/usr/bin/env python3
"""Uses the workplace from a shell.

workplace tools               list its tools, with their arguments
workplace shell COMMAND       run a command on its machine
workplace reply_to_user TEXT  reply to the user
workplace TOOL [JSON]         call any tool, with an object of arguments
"""

import json
import sys
import urllib.request
from typing import Any

URL = "http://127.0.0.1:8700/mcp/workplace"


def ask(method: str, params: dict[str, Any]) -> Any:
    body = json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).encode()
    headers = {"Content-Type": "application/json", "Accept": "application/json, text/event-stream"}
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(urllib.request.Request(URL, body, headers)) as response:
        answer = json.load(response)
    if "error" in answer:
        raise ValueError(answer["error"]["message"])
    return answer["result"]


def call(tool: str, args: dict[str, Any]) -> tuple[str, bool]:
    """Returns a tool's answer, and whether it failed."""
    result = ask("tools/call", {"name": tool, "arguments": args})
    return "".join(part.get("text", "") for part in result["content"]), result.get("isError", False)


def main(tool: str = "--help", *words: str) -> int:
    if tool in ("-h", "--help"):
        print(__doc__)
        return 0
    if tool == "tools":
        for listed in ask("tools/list", {})["tools"]:
            print(f"{listed['name']}: {listed['description']}\n  arguments: {json.dumps(listed['inputSchema'])}")
        return 0
    given = " ".join(words)
    field = {"shell": "command", "reply_to_user": "text"}.get(tool)
    text, failed = call(tool, {field: given} if field else json.loads(given or "{}"))
    print(text, end="" if text.endswith("\n") else "\n")
    return int(failed)


if __name__ == "__main__":
    try:
        sys.exit(main(*sys.argv[1:]))
    except (OSError, ValueError) as error:
        sys.exit(f"workplace: {error}")
