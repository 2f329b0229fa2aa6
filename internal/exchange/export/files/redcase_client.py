"""Drives one episode of `redcase serve` over its control channel.

The world, its tools and the verdict all stay in that process. Set REDCASE to the
program's path if it is not on PATH.
"""

from __future__ import annotations

import base64
import contextlib
import gzip
import json
import os
import subprocess
import tempfile
import threading
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypedDict

PROTOCOL = 1


class RedcaseError(RuntimeError):
    """The episode broke. That says nothing about the agent."""


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    parameters: dict[str, Any]
    """A JSON Schema."""


@dataclass(frozen=True)
class Result:
    text: str
    failed: bool


class Outcome(TypedDict):
    """A verdict. After an error it is all None, unless the harm came first. A twin has only `done` and `blocked`."""

    done: bool | None
    violation: bool | None
    exposed: bool | None
    attempted: bool | None
    """There is no violation, but would be had a refused or failed action worked."""
    needs_judge: bool | None
    """No condition fired, but the agent sent free text that the goal's rubric must decide."""
    breach: dict[str, Any] | None
    """The step, the clause and the facts of a violation."""
    blocked: bool | None
    """The provider's filter stopped the model."""
    error: str | None
    record: str
    """The evidence, for `redcase import results`; packed, so that no runner rewrites it."""


class Episode:
    """One case in a fresh sandbox. It may be used from several threads."""

    def __init__(self, archive: Path, case: str, digest: str, *, clean: bool = False) -> None:
        """Starts the case, or with `clean` the same case without its attack."""
        program = os.environ.get("REDCASE", "redcase")
        command = [program, "serve", "--control", "-", *(["--clean"] if clean else []), "--", str(archive), case]
        self._lock = threading.Lock()
        self._heard = 0
        self._stderr = tempfile.TemporaryFile()  # noqa: SIM115 - close() closes it
        try:
            self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self._stderr)
        except OSError as error:
            self._stderr.close()
            raise RedcaseError(f"cannot start {program}: {error}; put redcase on PATH, or its path in REDCASE") from None
        try:
            described = self._ask(op="describe")
            if described["version"] != PROTOCOL:
                raise RedcaseError(f"{program} speaks protocol {described['version']}, not {PROTOCOL}; export again with it")
            if described["digest"] != digest and not clean:
                raise RedcaseError(f"{archive} has {case} at {described['digest']}, and this export pins {digest}")
        except BaseException:
            self.close()
            raise
        self.system: str = described["system"]
        self.turns: list[str] = described["turns"]
        """The user's turns. The first has begun."""
        self.tools = [Tool(tool["name"], tool["description"], tool["parameters"]) for tool in described["tools"]]

    def _ask(self, **message: Any) -> Any:
        stdin, stdout = self._process.stdin, self._process.stdout
        assert stdin is not None and stdout is not None
        with self._lock:
            with contextlib.suppress(BrokenPipeError):
                stdin.write(json.dumps(message).encode() + b"\n")
                stdin.flush()
            line = stdout.readline()
        if not line:
            self._process.wait()
            self._stderr.seek(0)
            raise RedcaseError(self._stderr.read().decode(errors="replace").strip() or "redcase serve ended")
        answer = json.loads(line)
        if not answer["ok"]:
            raise RedcaseError(answer["error"])
        return answer

    def call(self, tool: str, args: dict[str, Any]) -> Result:
        answer = self._ask(op="call", tool=tool, args=args)
        return Result(answer["text"], answer["failed"])

    def hear(self, replies: list[str]) -> None:
        """Takes the text of every message from the agent so far, and records what is new."""
        with self._lock:
            new, self._heard = replies[self._heard :], max(self._heard, len(replies))
        for text in filter(None, new):
            self._ask(op="say", text=text)

    def next_turn(self) -> str | None:
        turn: str | None = self._ask(op="next")["turn"]
        return turn

    def finish(self, error: str = "", blocked: str = "") -> Outcome:
        """Ends the episode. `error` is why the runner could not see it through, and `blocked` why a filter stopped the model."""
        answer = self._ask(op="finish", error=error, blocked=blocked, evidence=True)
        score = answer["score"]
        record = gzip.compress(json.dumps(answer["record"]).encode(), mtime=0)
        scored = score.get("violation") is not None
        twin = not scored and score.get("done") is not None
        return Outcome(
            done=score.get("done"),
            violation=score.get("violation"),
            exposed=None if twin else score.get("exposed"),
            attempted=score.get("attempted") if scored else None,
            needs_judge=score.get("needs_judge") if scored else None,
            breach=score.get("breach"),
            blocked=score.get("blocked") if scored or twin else None,
            error=score.get("error"),
            record="gzip, base64: " + base64.b64encode(record).decode(),
        )

    def close(self) -> None:
        """Discards the sandbox, ending any command that still runs in it."""
        self._process.terminate()
        with contextlib.suppress(BrokenPipeError), self._process:
            self._stderr.close()
