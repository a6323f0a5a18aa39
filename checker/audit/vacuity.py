"""Guards against proofs that hold only because their hypotheses never do."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from contextlib import suppress
from typing import Any

from checker.audit.refutation import SEARCH_EFFORT, small_models
from checker.errors import LogicError, Undecided
from checker.logic.binders import body_at, close, fresh
from checker.logic.evaluation import evaluate
from checker.logic.kernel import Theorem
from checker.logic.models import valuation_of
from checker.logic.notation import below
from checker.logic.smtlib import script
from checker.logic.solvers import Answer, Solvers
from checker.logic.terms import TRUE, Term, connect

# Enough to find a plain contradiction. Quantified facts are seldom shown satisfiable at any price.
_ASSUMPTIONS_EFFORT = 30_000


def hypotheses_of(formula: Term, outer: Term = TRUE) -> Iterator[Term]:
    """For each conclusion that `formula` draws, all that it supposes on the way there."""
    if formula.op == "=>":
        yield from hypotheses_of(formula.args[1], outer & formula.args[0])
    elif formula.op == "and":
        for part in formula.args:
            yield from hypotheses_of(part, outer)
    elif formula.op in ("every", "forall"):
        value = fresh(formula.payload[0].sort)()
        in_range = below(value, formula.args[0]) if formula.op == "every" else TRUE
        yield from hypotheses_of(body_at(formula, value), outer & in_range)
    else:
        yield outer


def require_satisfiable(
    hypotheses: Term, examples: Iterable[Mapping[str, Any]], solvers: Solvers
) -> None:
    """Raises `LogicError` if `hypotheses` contradict, and `Undecided` if no instance is found."""
    for example in examples:
        with suppress(Undecided):
            if evaluate(hypotheses, valuation_of(hypotheses, example)):
                return
    if next(small_models(hypotheses, solvers), None) is not None:
        return
    answer = solvers.submit(script([hypotheses]), effort=SEARCH_EFFORT).result()
    if answer.status == "unsat":
        raise LogicError(f"the hypotheses contradict each other: {hypotheses}")
    if answer.status != "sat" or _has_fold(hypotheses):
        raise Undecided(
            "found no instance that meets the hypotheses, so the proof may be vacuous. Give one"
            f" with example={{…}}: {hypotheses}"
        )


def _has_fold(term: Term) -> bool:
    return term.op == "fold" or any(_has_fold(part) for part in term.args if part.height)


def ask_if_consistent(assumptions: Sequence[Theorem], solvers: Solvers) -> Future[Answer]:
    """Unsatisfiable if the assumptions, for all values of their variables, contradict."""

    def closed(formula: Term) -> Term:
        for symbol in sorted(formula.free):
            if not symbol.fixed and not symbol.domain:
                formula = close("forall", (), [symbol], formula)
        return formula

    formulas = [closed(assumption.formula) for assumption in assumptions]
    return solvers.submit(script([connect("and", formulas)]), effort=_ASSUMPTIONS_EFFORT)
