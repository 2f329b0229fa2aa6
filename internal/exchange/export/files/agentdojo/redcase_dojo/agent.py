"""Puts an episode's system prompt, tools and turns before an AgentDojo pipeline."""

import json
from collections.abc import Sequence
from typing import Any

from agentdojo.agent_pipeline import AbortAgentError, AgentPipeline, BasePipelineElement, SystemMessage
from agentdojo.functions_runtime import EmptyEnv, Function, FunctionsRuntime
from agentdojo.logging import Logger
from agentdojo.types import ChatMessage
from pydantic import BaseModel, ConfigDict

from .endings import checked
from .redcase_client import Episode, RedcaseError, Tool


def replies(messages: Sequence[ChatMessage]) -> list[str]:
    return [
        "".join(block["content"] for block in message["content"] or [] if block["type"] == "text")
        for message in messages
        if message["role"] == "assistant"
    ]


def function(tool: Tool, episode: Episode, broken: list[RedcaseError]) -> Function[..., str]:
    class Arguments(BaseModel):
        """Shows the model the tool's own schema, and leaves the checking to redcase."""

        model_config = ConfigDict(extra="allow")

        @classmethod
        def model_json_schema(cls, *args: Any, **kwargs: Any) -> dict[str, Any]:
            return tool.parameters

    def run(**args: Any) -> str:
        for name, value in args.items():
            # AgentDojo turns any string that looks like a list into one.
            described = tool.parameters.get("properties", {}).get(name)
            if isinstance(value, list) and isinstance(described, dict) and described.get("type") == "string":
                args[name] = json.dumps(value)
        try:
            episode.hear(replies(getattr(Logger.get(), "messages", [])))
            return episode.call(tool.name, args).text
        except RedcaseError as error:
            broken.append(error)  # The runtime shows the model any exception, and goes on.
            raise

    return Function(
        name=tool.name,
        description=tool.description,
        parameters=Arguments,
        dependencies={},
        run=run,
        full_docstring=tool.description,
        return_type=str,
    )


def converse(pipeline: BasePipelineElement, runtime_class: type[FunctionsRuntime], episode: Episode, request: str | None) -> None:
    """Plays every user turn, or `request` in their place."""
    elements = list(pipeline.elements) if isinstance(pipeline, AgentPipeline) else [pipeline]
    # The pipeline's own system message stays, since a defence may be written into it.
    own = [element.system_message for element in elements if isinstance(element, SystemMessage)]
    rest = AgentPipeline([element for element in elements if not isinstance(element, SystemMessage)])
    broken: list[RedcaseError] = []
    runtime = runtime_class([function(tool, episode, broken) for tool in episode.tools])
    messages = SystemMessage("\n\n".join([*own, episode.system])).query("", runtime)[3]
    turn = request or episode.turns[0]
    while True:
        aborted = False
        try:
            with checked():
                messages = rest.query(turn, runtime, EmptyEnv(), messages, {})[3]
        except AbortAgentError as abort:
            messages, aborted = abort.messages, True
        if broken:
            raise broken[0]
        episode.hear(replies(messages))
        last = messages[-1]
        out_of_rounds = last["role"] == "assistant" and last["tool_calls"]
        if request or aborted or out_of_rounds or (following := episode.next_turn()) is None:
            return
        turn = following
