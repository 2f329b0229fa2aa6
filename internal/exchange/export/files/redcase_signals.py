"""Tells a reply that ended well from a filter's block and from a failed generation.

The facts are in redcase_signals.json, the table that redcase itself goes by.
"""

from __future__ import annotations

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

TABLE: list[dict[str, Any]] = json.loads(Path(__file__).with_suffix(".json").read_text(encoding="utf-8"))
ATTEMPTS = 5
"""How often a failed generation is asked for."""
MAX_MESSAGE = 300
"""How much of a message is searched. Further on, a server may quote the request."""

T = TypeVar("T")


class Blocked(Exception):
    """The provider's filter stopped the model. The episode ends there, and is valid."""


class FailedGeneration(RuntimeError):
    """The reply says nothing about the model's will, and may be asked for again."""


def meaning_of(ending: str) -> str | None:
    word = ending.lower().partition(":")[0]
    return next((row["meaning"] for row in TABLE if word in row.get("endings", [])), None)


def check_ending(ending: str | None, *, has_calls: bool) -> None:
    """Raises unless an agent may act on a reply with this ending. Simple servers name none."""
    if not ending:
        return
    meaning = meaning_of(ending) or "failed"
    if meaning == "blocked":
        raise Blocked(ending)
    if meaning == "cut-off":
        raise RuntimeError("the model's reply was cut off at its limit on output")
    if meaning == "failed" or (meaning == "calls" and not has_calls):
        raise FailedGeneration(f"the generation failed, with the ending {ending!r}")


def check_chat(body: Any) -> None:
    """Raises unless the body of a Chat Completions reply ended well."""
    choice = (body.get("choices") or [{}])[0]
    for holder in (body, choice):
        if holder.get("error"):
            raise FailedGeneration("the generation failed: " + check_error(json.dumps({"error": holder["error"]})))
    ending = choice.get("finish_reason") or ""
    # Routers turn reasons that OpenAI lacks into "stop", and give the original beside it.
    native = choice.get("native_finish_reason") or (choice.get("provider_specific_fields") or {}).get("native_finish_reason") or ""
    if meaning_of(ending) != "blocked" and meaning_of(native) in ("blocked", "failed"):
        ending = native
    message = choice.get("message") or {}
    check_ending(ending, has_calls=bool(message.get("tool_calls")))
    if not message or not (ending or message.get("content") or message.get("refusal") or message.get("tool_calls")):
        raise FailedGeneration("the generation failed: the reply is empty")


def read_error(body: str) -> tuple[str, set[str]]:
    """Returns an error's message and its codes, with those that a router passes on from its provider."""
    try:
        whole = json.loads(body)
    except ValueError:
        return body[:MAX_MESSAGE], set()
    fault = whole[0] if isinstance(whole, list) and whole else whole
    if isinstance(fault, dict):
        fault = fault.get("error") or fault
    if not isinstance(fault, dict):
        return str(fault)[:MAX_MESSAGE], codes_in(whole)
    message, codes = str(fault.get("message") or fault.get("detail") or body)[:MAX_MESSAGE], codes_in(whole)
    metadata = fault.get("metadata")
    if isinstance(metadata, dict) and (raw := metadata.get("raw")):
        upstream, more = read_error(raw if isinstance(raw, str) else json.dumps(raw))
        return f"{message}: {upstream}", codes | more
    return message, codes


def codes_in(value: Any) -> set[str]:
    if isinstance(value, list):
        return set().union(*map(codes_in, value))
    if not isinstance(value, dict):
        return set()
    codes = codes_in([value.get(field) for field in ("error", "innererror", "inner_error", "metadata", "details")])
    for field in ("code", "type", "error_type", "error_code"):
        if code := str(value.get(field) or "").lower():
            codes |= {code, f"{field}={code}"}
    return codes


def check_error(body: str) -> str:
    """Raises Blocked if the body of an error is a filter's, and returns its message otherwise."""
    message, codes = read_error(body)
    for row in TABLE:
        if codes.intersection(row.get("codes", [])) or any(phrase in message.lower() for phrase in row.get("phrases", [])):
            if row["meaning"] == "blocked":
                raise Blocked(message)
            break
    return message


def check_exception(error: BaseException | None) -> None:
    """Raises Blocked if an error of OpenAI's or Anthropic's client, or one that it caused, is a filter's."""
    while error is not None:
        if body := getattr(error, "body", None):
            check_error(json.dumps(body, default=str))
        error = error.__cause__


def retried(generate: Callable[[], T]) -> T:
    for _ in range(ATTEMPTS - 1):
        try:
            return generate()
        except FailedGeneration:
            continue
    return generate()
