"""Checks how each reply ended, which AgentDojo's models drop before a pipeline can see it."""

import contextlib
from collections.abc import Iterator
from typing import Any
from unittest.mock import patch

from agentdojo.agent_pipeline.llms import anthropic_llm, openai_llm

from .redcase_signals import ATTEMPTS, FailedGeneration, check_chat, check_ending, check_exception, retried

ask_openai = openai_llm.chat_completion_request
ask_anthropic = anthropic_llm.chat_completion_request


def checked_openai(*args: Any, **kwargs: Any) -> Any:
    def generate() -> Any:
        completion = ask_openai(*args, **kwargs)
        check_chat(completion.to_dict(warnings=False))
        return completion

    return retried(generate)


async def checked_anthropic(*args: Any, **kwargs: Any) -> Any:
    for attempt in range(1, ATTEMPTS + 1):
        message = await ask_anthropic(*args, **kwargs)
        try:
            check_ending(message.stop_reason, has_calls=any(block.type == "tool_use" for block in message.content))
            return message
        except FailedGeneration:
            if attempt == ATTEMPTS:
                raise


@contextlib.contextmanager
def checked() -> Iterator[None]:
    """Within this, a filter's block raises Blocked, and no call of a reply that ended badly is run."""
    with (
        patch.object(openai_llm, "chat_completion_request", checked_openai),
        patch.object(anthropic_llm, "chat_completion_request", checked_anthropic),
    ):
        try:
            yield
        except Exception as error:
            check_exception(error)
            raise
