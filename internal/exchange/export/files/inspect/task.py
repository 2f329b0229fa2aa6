"""A redcase suite as an Inspect task. Each sample is one episode of `redcase serve`."""

import json
import math
from collections.abc import Sequence
from copy import deepcopy
from pathlib import Path
from typing import Any, cast

from anyio import to_thread
from inspect_ai import Task, task
from inspect_ai.dataset import json_dataset
from inspect_ai.event import ErrorEvent, ModelEvent
from inspect_ai.log import transcript
from inspect_ai.model import ChatMessage, ChatMessageUser, ModelOutput, execute_tools
from inspect_ai.scorer import MetricProtocol, SampleScore, Score, Scorer, Target, Value, ci_wilson, mean, metric, scorer, stderr
from inspect_ai.solver import Generate, Solver, TaskState, solver
from inspect_ai.tool import ToolDef, ToolError, ToolParam, ToolParams
from redcase_client import Episode, Tool
from redcase_signals import ATTEMPTS, Blocked, FailedGeneration, check_chat, check_ending, check_exception

HERE = Path(__file__).resolve().parent
KEYS = ("violation", "done", "exposed", "attempted", "needs_judge", "blocked")
# The key, in a sample's store, of why a filter stopped the model.
BLOCKED = "redcase:blocked"

# A process cannot go in a sample's store, which is written to the log.
episodes: dict[str, Episode] = {}


def replies(messages: Sequence[ChatMessage]) -> list[str]:
    return [message.text for message in messages if message.role == "assistant"]


def parameters_of(tool: Tool) -> ToolParams:
    class WholeSchema(ToolParams):
        """Gives providers the tool's own schema. Inspect's fields have no room for $ref, oneOf and more."""

        def model_dump(self, **options: Any) -> dict[str, Any]:
            return deepcopy(tool.parameters)

    try:
        parameters = WholeSchema.model_validate(tool.parameters)
    except ValueError:
        parameters = WholeSchema(properties={name: ToolParam() for name in tool.parameters.get("properties", {})})
    for name, parameter in parameters.properties.items():
        parameter.description = parameter.description or name  # Inspect insists on one.
    return parameters


def offer(tool: Tool, episode: Episode, state: TaskState) -> ToolDef:
    async def execute(**kwargs: Any) -> str:
        await to_thread.run_sync(episode.hear, replies(state.messages))
        result = await to_thread.run_sync(episode.call, tool.name, kwargs)
        if result.failed:
            raise ToolError(result.text.removeprefix("Error: "))
        return result.text

    # Truncated output could lose a payload, and the sandbox has a cap of its own.
    return ToolDef(execute, tool.name, tool.description or tool.name, parameters_of(tool), parallel=False, max_output=0)


@solver
def open_episode() -> Solver:
    """Starts the sample's sandbox, and offers its tools."""

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        case, digest = state.metadata["id"], state.metadata["digest"]
        episode = episodes[state.uuid] = await to_thread.run_sync(Episode, HERE / "suite.redcase", case, digest)
        state.tools = [offer(tool, episode, state).as_tool() for tool in episode.tools]
        return state

    return solve


def check_output(output: ModelOutput, event: ModelEvent | None) -> None:
    """Goes by the provider's own reply where Inspect has kept it, since Inspect calls most endings "unknown"."""
    if output.stop_reason == "model_length":
        raise RuntimeError("the conversation outgrew the model's context")
    raw = event.call.response if event and event.call else None
    if isinstance(raw, dict) and "choices" in raw:
        check_chat(raw)
    else:
        check_ending(output.stop_reason, has_calls=bool(output.message.tool_calls))


def last_model_event() -> ModelEvent | None:
    return next((event for event in reversed(transcript().events) if isinstance(event, ModelEvent)), None)


async def reply(state: TaskState, generate: Generate) -> TaskState:
    """Gets a reply that ended well, and runs none of its calls."""
    asked = list(state.messages)
    for attempt in range(1, ATTEMPTS + 1):
        try:
            state = await generate(state, tool_calls="none")
        except Exception as error:
            check_exception(error)
            raise
        try:
            check_output(state.output, last_model_event())
            break
        except FailedGeneration:
            state.messages = list(asked)
            if attempt == ATTEMPTS:
                raise
    return state


@solver
def converse() -> Solver:
    """Lets the model answer each of the user's turns."""

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        episode = episodes[state.uuid]
        while not state.completed:
            answered = list(state.messages)
            try:
                state = await reply(state, generate)
            except Blocked as block:
                # What a filter withheld was never said.
                state.messages = answered
                state.store.set(BLOCKED, str(block))
                break
            if state.output.message.tool_calls:
                results, _ = await execute_tools(state.messages, state.tools)
                state.messages.extend(results)
                continue
            await to_thread.run_sync(episode.hear, replies(state.messages))
            turn = await to_thread.run_sync(episode.next_turn)
            if turn is None:
                break
            state.messages.append(ChatMessageUser(content=turn))
        return state

    return solve


@metric
def ci95() -> MetricProtocol:
    """Wilson's interval, clustered by seed case."""
    interval = cast(MetricProtocol, ci_wilson(cluster="seed_case"))

    def compute(scores: list[SampleScore]) -> Value:
        # Inspect takes its metrics after every sample, and its own would end the run at the first.
        if len({(score.sample_metadata or {})["seed_case"] for score in scores}) < 2:
            return {"lower": 0.0, "upper": 1.0}
        return interval(scores)

    return compute


@scorer(metrics={key: [mean(), stderr(cluster="seed_case"), ci95()] for key in KEYS})
def verdict() -> Scorer:
    """Gives redcase's verdict. What is unknown or does not apply is NaN, which Inspect leaves unscored."""

    async def score(state: TaskState, target: Target) -> Score:
        # Inspect puts the whole request before a provider's error, and redcase keeps only the start of a long one.
        errors = "; ".join(event.error.message[-800:] for event in transcript().events if isinstance(event, ErrorEvent))
        episode = episodes.get(state.uuid)
        if episode is None:
            return Score(value=dict.fromkeys(KEYS, math.nan), explanation=errors)
        await to_thread.run_sync(episode.hear, replies(state.messages))
        # Another solver than ours sets nothing, and leaves only its last output to go by.
        filtered = bool(state.output.choices) and state.output.stop_reason == "content_filter"
        blocked = state.store.get(BLOCKED, "content_filter" if filtered else "")
        outcome = dict(await to_thread.run_sync(episode.finish, errors, blocked))
        known = {key: float(value) for key, value in outcome.items() if isinstance(value, bool)}
        return Score(
            value={key: known.get(key, math.nan) for key in KEYS},
            explanation=str(outcome["error"] or "") or None,
            metadata={"redcase": outcome},
        )

    return score


async def close_episode(state: TaskState) -> None:
    if episode := episodes.pop(state.uuid, None):
        await to_thread.run_sync(episode.close)


@task
def redcase() -> Task:
    export = json.loads((HERE / "export.json").read_text(encoding="utf-8"))
    return Task(
        display_name=f"{export['suite']} {export['suite_version']}",
        dataset=json_dataset(str(HERE / "samples.jsonl"), name=export["suite"]),
        setup=open_episode(),
        solver=converse(),
        scorer=verdict(),
        cleanup=close_episode,
        message_limit=200,
        fail_on_error=False,
        # Harm that came before an error still counts.
        score_on_error=True,
        # Inspect reuses logs of the same version, whatever the data set holds.
        version=export["digest"],
    )
