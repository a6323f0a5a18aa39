"""The exact value of a term, found without a solver. This is also what terms mean."""

import math
import operator
from collections.abc import Callable, Mapping
from typing import Any

from checker.errors import Undecided
from checker.logic.terms import BOOL, Symbol, Term

Valuation = Mapping[Symbol, Any]
"""An exact value for each variable, and a Python function for each function."""

MAX_RANGE = 100_000

_STRICT: dict[str, Callable[..., Any]] = {
    "+": lambda *parts: sum(parts),
    "*": lambda *parts: math.prod(parts),
    "=": operator.eq,
    "<=": operator.le,
    "<": operator.lt,
    "not": operator.not_,
    "div": operator.floordiv,
    "mod": operator.mod,
    "real": lambda value: value,
    "has": operator.contains,
    "put": lambda held, element, present: held | {element} if present else held - {element},
}


def evaluate(root: Term, valuation: Valuation) -> Any:
    """Raises `Undecided` if the term quantifies over an infinite sort or a symbol has no value."""
    known: dict[Term, Any] = {}

    def value(term: Term) -> Any:
        if term.op == "const":
            return term.payload
        if term not in known:
            known[term] = computed(term)
        return known[term]

    def body(binder: Term, *values: Any) -> Any:
        bound = dict(zip(binder.payload, values, strict=True))
        return evaluate(binder.args[-1], {**valuation, **bound})

    def indices(binder: Term) -> range:
        size = value(binder.args[0])
        if size > MAX_RANGE:
            raise Undecided(f"a range of {size} is too long to evaluate")
        return range(size)

    def computed(term: Term) -> Any:
        args = term.args
        match term.op:
            case "apply":
                if term.payload not in valuation:
                    raise Undecided(f"{term.payload.name} has no value")
                meaning = valuation[term.payload]
                return meaning(*map(value, args)) if args else meaning
            case "and":
                return all(map(value, args))
            case "or":
                return any(map(value, args))
            case "=>":
                return not value(args[0]) or value(args[1])
            case "ite":
                return value(args[1] if value(args[0]) else args[2])
            case "every":
                return all(body(term, index) for index in indices(term))
            case "forall":
                if term.payload[0].sort is not BOOL:
                    raise Undecided(f"cannot try every {term.payload[0].sort}")
                return body(term, False) and body(term, True)
            case "fold":
                result = value(args[1])
                for index in indices(term):
                    result = body(term, index, result)
                return result
        return _STRICT[term.op](*map(value, args))

    return value(root)
