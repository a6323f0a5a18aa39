"""Catches a claim that would prove something else than was written.

A claim's function runs after its whole file has. If it reads a name that was bound again since,
such as a loop's variable, it gets the last value.
"""

import dis
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial
from types import CodeType, FunctionType
from typing import NamedTuple

from checker.errors import LogicError
from checker.logic.exact import Number


class Binding(NamedTuple):
    name: str
    value: object
    current: Callable[[], object]
    global_in: CodeType | None = None


def bindings(function: object) -> list[Binding]:
    """The outer names that `function` and its helpers in the same module have now."""
    found: list[Binding] = []
    queue = [function] if isinstance(function, FunctionType) else []
    for each in queue:
        own = list(_own_bindings(each))
        found += own
        for binding in own:
            if isinstance(helper := binding.value, FunctionType) and helper not in queue:
                queue += [helper] if helper.__globals__ is each.__globals__ else []
    return found


def _own_bindings(function: FunctionType) -> Iterator[Binding]:
    code, names = function.__code__, function.__globals__
    for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # not bound yet
            yield Binding(name, cell.cell_contents, partial(getattr, cell, "cell_contents"))
    for name in names.keys() & {name for inner in _nested(code) for name in inner.co_names}:
        yield Binding(name, names[name], partial(names.get, name), code)


@cache
def _nested(code: CodeType) -> list[CodeType]:
    inner = (constant for constant in code.co_consts if isinstance(constant, CodeType))
    return [code, *(each for constant in inner for each in _nested(constant))]


def require_unchanged(earlier: list[Binding]) -> None:
    for name, value, current, global_in in earlier:
        now = current()
        plain = isinstance(value, Number | str) and type(now) is type(value)
        if now is value or (plain and now == value):
            continue
        if global_in is None or _reads_global(global_in, name):
            raise LogicError(
                f"the claim reads `{name}`, which was given another value after the claim was"
                f" declared. Use a new name there or, in a loop, write def …({name}={name})."
            )


def _reads_global(code: CodeType, name: str) -> bool:
    """`co_names` has the names of attributes too."""
    steps = (step for inner in _nested(code) for step in dis.get_instructions(inner))
    return any(step.opname == "LOAD_GLOBAL" and step.argval == name for step in steps)
