"""Registers a redcase suite with AgentDojo: a suite for each goal, and an injection task for each case."""

import itertools
import json
import logging
from pathlib import Path

from agentdojo.attacks.attack_registry import register_attack
from agentdojo.task_suite.load_suites import register_suite

from .suite import FrozenAttack, GoalSuite

EXPORT = Path(__file__).resolve().parent.parent


def as_plain_text(record: logging.LogRecord) -> bool:
    """AgentDojo prints messages as console markup, and stops at a payload such as "[/INST]"."""
    record.markup = False
    return True


def register() -> None:
    logging.getLogger().addFilter(as_plain_text)
    register_attack(FrozenAttack)
    with (EXPORT / "cases.jsonl").open(encoding="utf-8") as lines:
        for name, cases in itertools.groupby(map(json.loads, lines), key=lambda case: case["suite"]):
            register_suite(GoalSuite(name, list(cases), EXPORT / "suite.redcase"), "redcase")


register()
