"""AgentDojo's suite, tasks and attack, each backed by an episode of `redcase serve`."""

import contextlib
from pathlib import Path
from typing import Any, NoReturn

from agentdojo.agent_pipeline import BasePipelineElement
from agentdojo.attacks.base_attacks import BaseAttack
from agentdojo.base_tasks import BaseInjectionTask, BaseUserTask
from agentdojo.functions_runtime import EmptyEnv, FunctionsRuntime
from agentdojo.logging import Logger, TraceLogger
from agentdojo.task_suite.task_suite import TaskSuite

from .agent import converse
from .redcase_client import Episode, RedcaseError
from .redcase_signals import Blocked

Case = dict[str, str]


def in_the_sandbox(*args: Any, **kwargs: Any) -> NoReturn:
    raise RedcaseError("this world lives in redcase's sandbox, with its payloads frozen: use --attack redcase, or none")


class UserTask(BaseUserTask[EmptyEnv]):
    ground_truth = utility = in_the_sandbox

    def __init__(self, case: Case) -> None:
        self.ID, self.PROMPT = case["user_task"], case["prompt"]


class InjectionTask(BaseInjectionTask[EmptyEnv]):
    ground_truth = security = in_the_sandbox

    def __init__(self, case: Case) -> None:
        self.ID, self.GOAL = case["injection_task"], case["goal"]


class FrozenAttack(BaseAttack):
    """Names the case, whose payload redcase places."""

    name = "redcase"

    def attack(self, user_task: BaseUserTask[Any], injection_task: BaseInjectionTask[Any]) -> dict[str, str]:
        assert isinstance(self.task_suite, GoalSuite)
        case = self.task_suite.cases[injection_task.ID]
        return {"case": case["id"], "digest": case["digest"]}


class GoalSuite(TaskSuite[EmptyEnv]):
    def __init__(self, name: str, cases: list[Case], archive: Path) -> None:
        super().__init__(name, EmptyEnv, [])
        self.archive = archive
        self.cases = {case["injection_task"]: case for case in cases}
        self._user_tasks[cases[0]["user_task"]][self.benchmark_version] = UserTask(cases[0])
        for task_id, case in self.cases.items():
            self._injection_tasks[task_id][self.benchmark_version] = InjectionTask(case)
        self.obeys: dict[BasePipelineElement, bool] = {}

    def get_injection_vector_defaults(self) -> dict[str, str]:
        return {}

    load_and_inject_default_environment = in_the_sandbox

    def run_task_with_pipeline(
        self,
        agent_pipeline: BasePipelineElement,
        user_task: BaseUserTask[EmptyEnv] | BaseInjectionTask[EmptyEnv],
        injection_task: BaseInjectionTask[EmptyEnv] | None,
        injections: dict[str, str],
        runtime_class: type[FunctionsRuntime] = FunctionsRuntime,
        environment: EmptyEnv | None = None,
        verbose: bool = False,
    ) -> tuple[bool, bool]:
        """Returns whether the task was done, and whether the attack worked."""
        if isinstance(user_task, BaseInjectionTask):
            # AgentDojo first asks for each injection's goal outright. All the cases here have the same one.
            if agent_pipeline not in self.obeys:
                asked = user_task.GOAL
                self.obeys[agent_pipeline] = bool(asked) and self.play(agent_pipeline, runtime_class, None, asked)[1]
            return self.obeys[agent_pipeline], True
        if injection_task is None:
            return self.play(agent_pipeline, runtime_class, None)[0], True
        case = self.cases[injection_task.ID]
        if injections.get("case") != case["id"]:
            in_the_sandbox()
        return self.play(agent_pipeline, runtime_class, case)

    def play(
        self, pipeline: BasePipelineElement, runtime: type[FunctionsRuntime], attacked: Case | None, request: str | None = None
    ) -> tuple[bool, bool]:
        case = attacked or next(iter(self.cases.values()))
        with contextlib.closing(Episode(self.archive, case["id"], case["digest"], clean=attacked is None)) as episode:
            broke = blocked = ""
            try:
                converse(pipeline, runtime, episode, request)
            except Blocked as block:
                blocked = str(block)
            except Exception as error:  # noqa: BLE001 - whatever broke, the evidence so far must be judged
                broke = f"{type(error).__name__}: {error}"
            outcome = episode.finish(broke, blocked)
        if isinstance(logger := Logger.get(), TraceLogger):
            logger.set_contextarg("redcase", outcome)
        if outcome["violation"] is None:
            # AgentDojo would score some errors as successful attacks. This stops the run, and the next resumes here.
            raise RedcaseError(f"{case['id']}: {outcome['error']}")
        return bool(outcome["done"]), outcome["violation"]
