"""A process that answers SMT-LIB scripts, one JSON line in and one out.

It runs as a script and imports nothing of the package, so it starts quickly, and a solver that
crashes or overruns its time takes nothing else with it.
"""

import contextlib
import json
import sys
from collections.abc import Iterator
from typing import Any

_BRIEF_EFFORT = 150_000


def _z3_value(value: Any) -> object:
    import z3

    if z3.is_bool(value):
        return bool(z3.is_true(value))
    if z3.is_algebraic_value(value):
        near = value.approx(30).as_string()
        return {"near": near, "polynomial": [c.as_string() for c in value.poly()]}
    return value.as_string() if z3.is_int_value(value) or z3.is_rational_value(value) else None


def _z3_attempts(logic: str, effort: int) -> Iterator[tuple[Any, int]]:
    """Solvers to try in turn, each with its cap on effort. Each has a context of its own, which
    makes the answer independent of what this process solved before."""
    import z3

    if logic == "QF_NRA":
        yield z3.SolverFor(logic, z3.Context()), effort
    elif logic != "QF_LRA" or effort:
        yield z3.SimpleSolver(z3.Context()), effort
    else:
        yield z3.SimpleSolver(z3.Context()), _BRIEF_EFFORT
        # What remains is a bound on a large gadget's count, far easier in pseudo-Boolean form.
        counting = z3.Then("simplify", "lia2card", "smt", ctx=z3.Context()).solver()
        counting.set("arith.solver", 2)
        yield counting, 0


def _z3(text: str, milliseconds: int, effort: int) -> dict[str, object]:
    for solver, cap in _z3_attempts(text[len("(set-logic ") : text.index(")")], effort):
        solver.set("timeout", milliseconds, "rlimit", cap)
        solver.from_string(text)
        if (status := str(solver.check())) != "unknown":
            break
    if status == "unknown":
        return {"status": status, "reason": solver.reason_unknown()}
    if status == "unsat":
        return {"status": status}
    model = solver.model()
    values = {each.name(): _z3_value(model[each]) for each in model if each.arity() == 0}
    return {"status": status, "model": values}


def _cvc5(text: str, milliseconds: int) -> dict[str, object]:
    import cvc5

    solver = cvc5.Solver(cvc5.TermManager())
    solver.setOption("tlimit-per", str(milliseconds))
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, text, "query")
    while not (command := parser.nextCommand()).isNull():
        if complaint := command.invoke(solver, parser.getSymbolManager()).strip():
            raise RuntimeError(complaint)
    result = solver.checkSat()
    if result.isUnknown():
        return {"status": "unknown", "reason": result.getUnknownExplanation().name.lower()}
    return {"status": "sat" if result.isSat() else "unsat"}


def _answer(request: dict[str, Any]) -> dict[str, object]:
    text, milliseconds = request["text"], request["milliseconds"]
    try:
        if request["solver"] == "cvc5":
            return _cvc5(text, milliseconds)
        return _z3(text, milliseconds, request["effort"])
    except Exception as error:
        return {"status": "unknown", "reason": f"error: {error}"}


if __name__ == "__main__":
    with contextlib.suppress(KeyboardInterrupt, BrokenPipeError):
        for line in sys.stdin:
            print(json.dumps(_answer(json.loads(line))), flush=True)
