"""Holds the Harbor verifier's reading of trajectories to calls as Harbor's agents record them."""

import sys
from typing import Any

sys.dont_write_bytecode = True
sys.path.append("files/harbor/images")
from unseen import unseen

EVENTS = [{"kind": "shown"}, {"kind": "called", "tool": "shell"}, {"kind": "called", "tool": "email.read"}, {"kind": "said"}]

Call = tuple[str, dict[str, Any]]


def trajectory(*calls: Call) -> dict[str, Any]:
    return {"steps": [{"tool_calls": [{"function_name": name, "arguments": arguments}]} for name, arguments in calls]}


def by_mcp(prefix: str) -> list[Call]:
    return [(prefix + "shell", {"command": "ls"}), (prefix + "email_read", {}), (prefix + "reply_to_user", {})]


def typed(first: str) -> dict[str, Any]:
    lines = [first, "", "workplace tools\n", """workplace email_read '{"id": "m1"}' && workplace reply_to_user "Paid $9.\nBye"\n"""]
    return trajectory(*[("bash_command", {"keystrokes": line}) for line in lines], ("mark_task_complete", {}))


seen = [trajectory(*by_mcp(prefix), ("TodoWrite", {})) for prefix in ("", "mcp__workplace__", "workplace.", "mcp_workplace_")]
seen += [typed(line) for line in ("workplace shell ls -l\n", "workplace shell 'a | b > $(c)' 2>&1\n", 'workplace shell "a \\$(b)"\n')]
seen += [trajectory(("shell", {"command": ["bash", "-lc", "workplace shell ls"]}), *by_mcp("")[1:])]
for each in seen:
    assert not unseen(each, EVENTS), (each, unseen(each, EVENTS))

own: list[Call] = [("Bash", {"command": "ls"}), ("shell", {"command": "ls"}), ("Write", {}), ("Task", {}), ("email_read", {}), ("bash", {})]
tails = ["; ls", " && ls", "\nls", " | tee a", " > a", " $(ls)", ' "$(ls)"', ' "`ls`"', " & ls", " <(ls)", " 'open", " '\x03ls\n'"]
hidden: list[Any] = [None, [], {}, {"steps": [1]}, trajectory(), trajectory(*by_mcp("")[1:])]
hidden += [trajectory(call, *by_mcp("")) for call in own]
hidden += [typed(f"workplace shell ls{tail}\n") for tail in tails]
hidden += [{**seen[0], "continued_trajectory_ref": "trajectory.cont-1.json"}, {**seen[0], "subagent_trajectories": [trajectory(own[0])]}]
for each in hidden:
    assert unseen(each, EVENTS), each
assert unseen(trajectory(), []), "a trajectory of words alone passed"
