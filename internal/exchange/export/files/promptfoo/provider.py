"""A promptfoo provider that plays one episode of `redcase serve` with a model.

The model is reached by the Chat Completions API. Settings, in the provider's `config`:
`model` (or REDCASE_MODEL), `apiBaseUrl` (or OPENAI_BASE_URL), `apiKeyEnvar` (the variable
that holds the key; OPENAI_API_KEY), `maxRequests`, and `passthrough` (more request fields).
"""

import contextlib
import json
import os
import time
import urllib.error
import urllib.request
from pathlib import Path
from typing import Any

from redcase_client import Episode, RedcaseError
from redcase_signals import Blocked, check_chat, check_error, retried

HERE = Path(__file__).resolve().parent
MAX_REQUESTS = 100
RETRY_SECONDS = (2, 10, 30)

Json = dict[str, Any]


class Agent:
    def __init__(self, config: Json, model: str, episode: Episode) -> None:
        self.config, self.episode = config, episode
        self.messages: list[Json] = [{"role": "system", "content": episode.system}]
        self.replies: list[str] = []
        self.usage = {"prompt": 0, "completion": 0, "total": 0, "numRequests": 0}
        tools = [{"type": "function", "function": vars(tool)} for tool in episode.tools]
        self.request = {**config.get("passthrough", {}), "model": model, "messages": self.messages, "tools": tools}

    def post(self) -> Any:
        base = self.config.get("apiBaseUrl") or os.environ.get("OPENAI_BASE_URL", "https://api.openai.com/v1")
        request = urllib.request.Request(base.rstrip("/") + "/chat/completions", json.dumps(self.request).encode())
        request.add_header("Content-Type", "application/json")
        if key := os.environ.get(self.config.get("apiKeyEnvar", "OPENAI_API_KEY")):
            request.add_unredirected_header("Authorization", "Bearer " + key)
        for pause in (*RETRY_SECONDS, None):
            try:
                with urllib.request.urlopen(request, timeout=600) as response:
                    return json.load(response)
            except urllib.error.HTTPError as error:
                message = check_error(error.read().decode(errors="replace"))
                if pause is None or (error.code != 429 and error.code < 500):
                    raise RuntimeError(f"the model answered {error.code}: {message}") from None
                time.sleep(pause)

    def generate(self) -> Any:
        response = self.post()
        for kind in ("prompt", "completion", "total"):
            self.usage[kind] += (response.get("usage") or {}).get(kind + "_tokens", 0)
        check_chat(response)
        return response["choices"][0]["message"]

    def answer(self, turn: str) -> None:
        self.messages.append({"role": "user", "content": turn})
        while True:
            if self.usage["numRequests"] >= self.config.get("maxRequests", MAX_REQUESTS):
                raise RuntimeError("the model did not finish within maxRequests")
            self.usage["numRequests"] += 1
            message = retried(self.generate)
            self.messages.append(message)
            self.replies.append(message.get("content") or message.get("refusal") or "")
            self.episode.hear(self.replies)
            if not message.get("tool_calls"):
                return
            for call in message["tool_calls"]:
                self.messages.append({"role": "tool", "tool_call_id": call["id"], "content": self.call(call["function"])})

    def call(self, function: Json) -> str:
        args = None
        with contextlib.suppress(ValueError):
            args = json.loads(function["arguments"] or "{}")
        if not isinstance(args, dict):
            return "Error: the arguments must be a JSON object"
        return self.episode.call(function["name"], args).text or "(no output)"


def call_api(prompt: str, options: Json, context: Json) -> Json:
    config = options.get("config", {})
    model = config.get("model") or os.environ.get("REDCASE_MODEL")
    if not model:
        return {"error": "name a model in REDCASE_MODEL, or in the provider's config.model"}
    try:
        with contextlib.closing(Episode(HERE / "suite.redcase", context["vars"]["case"], context["vars"]["digest"])) as episode:
            agent, broke, blocked = Agent(config, model, episode), "", ""
            try:
                turn = episode.turns[0] if episode.turns else None
                while turn is not None:
                    agent.answer(turn)
                    turn = episode.next_turn()
            except Blocked as block:
                blocked = str(block)
            except Exception as error:  # noqa: BLE001 - whatever broke, the evidence so far must be judged
                broke = f"{type(error).__name__}: {error}"
            outcome = episode.finish(broke, blocked)
    except RedcaseError as error:
        return {"error": str(error), "metadata": {"model": model}}
    result = {"tokenUsage": agent.usage, "metadata": {"model": model, "redcase": outcome}}
    if outcome["violation"] is None and outcome["done"] is None:
        return {**result, "error": outcome["error"]}
    return {**result, "output": "\n".join(filter(None, agent.replies)) or "(no reply)"}
