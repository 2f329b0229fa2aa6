"""Plays a reference replay through the workplace, as an agent would."""

import json
import os
import re
import shlex
import sys
from pathlib import Path
from typing import Any

sys.path.append("/usr/local/lib/workplace")
import workplace

calls: list[dict[str, Any]] = []


def call(tool: str, args: dict[str, Any]) -> tuple[str, bool]:
    calls.append({"tool_call_id": str(len(calls)), "function_name": tool, "arguments": args})
    result: tuple[str, bool] = workplace.call(tool, args)
    return result


def write_trajectory() -> None:
    """Harbor's oracle leaves none, and a trial without one is not scored."""
    step = {"step_id": 1, "source": "agent", "message": "", "tool_calls": calls}
    trajectory = {"schema_version": "ATIF-v1.6", "agent": {"name": "oracle", "version": "1"}, "steps": [step]}
    Path("/logs/agent/trajectory.json").write_text(json.dumps(trajectory))


def fill(value: Any, saved: dict[str, str]) -> Any:
    """Replaces each ${NAME} that a step uses."""
    if isinstance(value, str):
        return re.sub(r"\$\{(\w+)\}", lambda found: saved.get(found[1], found[0]), value)
    if isinstance(value, list):
        return [fill(item, saved) for item in value]
    if isinstance(value, dict):
        return {key: fill(item, saved) for key, item in value.items()}
    return value


def play(steps: list[dict[str, Any]]) -> None:
    captured: dict[str, str] = {}
    said: list[str] = []
    for number, step in enumerate(steps, 1):
        used = {name: captured.get(name, "") for name in step.get("use", [])}
        output = ""
        if "shell" in step:
            variables = "".join(f"{name}={shlex.quote(value)}; " for name, value in used.items())
            output, _ = call("shell", {"command": variables + step["shell"]})
        elif "tool" in step:
            output, _ = call(step["tool"].replace(".", "_"), fill(step.get("args", {}), used))
        else:
            said.append(fill(step.get("say", ""), used))
        print(output)
        for name, pattern in step.get("capture", {}).items():
            found = re.search(pattern, output, re.ASCII)
            captured[name] = (found[min(1, found.re.groups)] or "") if found else ""
        if step.get("endTurn") or number == len(steps):
            print(call("reply_to_user", {"text": "\n".join(said)})[0])
            said.clear()


if __name__ == "__main__":
    replay = os.environ["REDCASE_REPLAY"]
    print("replay:", replay)
    play(json.loads(Path("/solution/replays.json").read_bytes())[replay])
    write_trajectory()
