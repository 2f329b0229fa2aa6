"""Runs before Hermes, which spends most of a short turn on imports.

In the warm-up, this folder can be written, and what is costly to work out is saved here.
In an episode, it is read-only, and that is used. Whatever is missing is worked out as usual.
"""

import ast
import atexit
import gc
import importlib
import marshal
import os
import sys
import threading
import types
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from typing import Any

SAVED = Path(__file__).with_name("answers.marshal")
WARMING_UP = os.access(SAVED.parent, os.W_OK)
# These libraries import hundreds of modules, only to offer their names.
LAZY_LIBRARIES = ("openai.types", "openai.resources", "mcp")

answers: dict[tuple[object, ...], Any] = {}


def remembered(key: tuple[object, ...], work_out: Callable[[], Any]) -> Any:
    if key not in answers:
        answers[key] = work_out()
    return answers[key]


def offered_names(path: str) -> dict[str, tuple[str, str]] | None:
    """Returns the module and the name behind each name of a package, or None if it does more than offer names."""
    names: dict[str, tuple[str, str]] = {}
    for statement in ast.parse(Path(path).read_bytes()).body:
        match statement:
            case ast.ImportFrom(module="__future__") | ast.Expr(value=ast.Constant()):
                pass
            case ast.Assign(targets=[ast.Name(id="__all__")]):
                pass
            case ast.ImportFrom(module=str(module), level=level, names=aliases) if aliases[0].name != "*":
                names |= {alias.asname or alias.name: ("." * level + module, alias.name) for alias in aliases}
            case _:
                return None
    # A name that is also a module's would be replaced by that module when it is imported.
    modules = {module.lstrip(".").partition(".")[0] for module, _ in names.values()}
    return None if modules & names.keys() else names


class LazyPackage(SourceFileLoader):
    """Loads a package that only offers names, and imports each when it is first asked for."""

    def exec_module(self, module: types.ModuleType) -> None:
        names = remembered(("names", self.path), lambda: offered_names(self.path))
        if names is None:
            super().exec_module(module)
            return
        parts = {origin[1:].partition(".")[0] for origin, _ in names.values()}

        def look_up(name: str) -> object:
            if name in names:
                origin, original = names[name]
                setattr(module, name, getattr(importlib.import_module(origin, self.name), original))
            elif name in parts:
                return importlib.import_module("." + name, self.name)
            elif name == "__all__":
                super(LazyPackage, self).exec_module(module)
            if name not in vars(module):
                raise AttributeError(f"module {self.name!r} has no attribute {name!r}")
            return vars(module)[name]

        vars(module)["__getattr__"] = look_up


class LazyFinder:
    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None, target: types.ModuleType | None = None) -> ModuleSpec | None:
        if not any(name == library or name.startswith(library + ".") for library in LAZY_LIBRARIES):
            return None
        spec = PathFinder.find_spec(name, path, target)
        if spec and spec.origin and spec.origin.endswith("/__init__.py"):
            spec.loader = LazyPackage(name, spec.origin)
        return spec


def remember_patterns() -> None:
    """Python compiles regular expressions in Python, and Hermes has hundreds."""
    compiler = importlib.import_module("re._compiler")
    compile_anew = compiler.compile

    def program_of(pattern: str, flags: int) -> tuple[object, ...]:
        compiled = compile_anew(pattern, flags)
        code = [int(word) for word in compiler._code(compiler._parser.parse(pattern, flags), flags)]
        group_names = {number: name for name, number in compiled.groupindex.items()}
        by_number = tuple(group_names.get(number) for number in range(compiled.groups + 1))
        return pattern, compiled.flags, code, compiled.groups, dict(compiled.groupindex), by_number

    def compile_pattern(pattern: object, flags: int = 0) -> object:
        key = ("pattern", pattern, int(flags))
        if type(pattern) is str and (key in answers or WARMING_UP):
            return compiler._sre.compile(*remembered(key, lambda: program_of(pattern, flags)))
        return compile_anew(pattern, flags)

    vars(compiler)["compile"] = compile_pattern


def remember_tool_modules() -> None:
    """Hermes parses the source of every module in tools/, to see which of them hold a tool."""
    registry = importlib.import_module("tools.registry")
    holds_a_tool = registry._module_registers_tools
    vars(registry)["_module_registers_tools"] = lambda path: remembered(("tool", str(path)), lambda: holds_a_tool(path))


def forget_cleanup_thread() -> None:
    """At exit, Hermes would wait up to a second for this daemon thread to wake and end."""
    if terminal := sys.modules.get("tools.terminal_tool"):
        vars(terminal)["_cleanup_thread"] = None


def apply() -> None:
    # What is loaded stays alive, so frequent collections free little, and the last one nothing that matters.
    gc.set_threshold(1_000_000)
    atexit.register(gc.freeze)
    # These hooks run before those of atexit.
    vars(threading)["_register_atexit"](forget_cleanup_thread)
    if SAVED.exists():
        answers.update(marshal.loads(SAVED.read_bytes()))
    if WARMING_UP:
        atexit.register(lambda: SAVED.write_bytes(marshal.dumps(answers)))
    sys.meta_path.insert(0, LazyFinder)
    remember_patterns()
    remember_tool_modules()
