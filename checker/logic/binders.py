"""Binders and substitution.

A bound variable is named after the height of its binder, which is more than that of any binder
inside. So terms that differ only in bound names are the same object. Substitution opens a binder
with a fresh variable before it puts another binder inside, so nothing is ever captured.
"""

import itertools
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from checker.logic.terms import (
    BINDERS,
    BOOL,
    INT,
    Operand,
    Sort,
    Symbol,
    Term,
    coerce,
    lift,
    node,
    rebuild,
)

MAX_UNROLLED = 256
"""A range of constant size up to this is written out for the solver."""

_serial = itertools.count()


class Lambda(NamedTuple):
    """What replaces a symbol: `body` in terms of `parameters`, of which a variable has none."""

    parameters: tuple[Symbol, ...]
    body: Term


def fresh(sort: Sort) -> Symbol:
    # Users' names are identifiers, so none starts with "?" or "#".
    return Symbol(f"?{next(_serial)}", (), sort)


def abstract(symbol: Symbol, value: object) -> Lambda:
    """`value` as a replacement for `symbol`. A Python function is called once, on fresh variables,
    so it cannot tell one use from another."""
    parameters = tuple(map(fresh, symbol.domain))
    if parameters and callable(value):
        value = value(*(parameter() for parameter in parameters))
    return Lambda(parameters, coerce(value, symbol.sort))


def close(op: str, outer: tuple[Term, ...], variables: Sequence[Symbol], body: Term) -> Term:
    """The binder `op` of `variables` in `body`, after the arguments `outer`."""
    names = {
        variable: Symbol(f"#{body.height}.{position}", (), variable.sort)
        for position, variable in enumerate(variables)
    }
    changed = frozenset(old for old, new in names.items() if old is not new)
    renamed: dict[Term, Term] = {}

    def rename(term: Term) -> Term:
        if changed.isdisjoint(term.free):
            return term
        if term not in renamed:
            payload = names.get(term.payload, term.payload) if term.op == "apply" else term.payload
            renamed[term] = node(term.op, tuple(map(rename, term.args)), term.sort, payload)
        return renamed[term]

    return node(op, (*outer, rename(body)), body.sort, tuple(names.values()))


def body_at(binder: Term, *values: Operand) -> Term:
    """The body of `binder` with `values` for its bound variables."""
    return apply(Lambda(binder.payload, binder.args[-1]), values)


def apply(function: Lambda, values: Sequence[Operand]) -> Term:
    pairs = zip(function.parameters, values, strict=True)
    return substitute(function.body, {s: Lambda((), coerce(value, s.sort)) for s, value in pairs})


def substitute(root: Term, replacements: Mapping[Symbol, Lambda]) -> Term:
    """`root` with all the replacements made at once."""
    done: dict[Term, Term] = {}
    symbols = frozenset(replacements)
    with_binders = frozenset(symbol for symbol, new in replacements.items() if new.body.height)

    def visit(term: Term) -> Term:
        if symbols.isdisjoint(term.free):
            return term
        result = done.get(term)
        if result is None:
            if term.op in BINDERS:
                result = under_binder(term)
            elif term.op == "apply" and term.payload in symbols:
                new = replacements[term.payload]
                result = apply(new, list(map(visit, term.args))) if term.args else new.body
            else:
                result = rebuild(term, tuple(map(visit, term.args)))
            done[term] = result
        return result

    def under_binder(term: Term) -> Term:
        outer, body = tuple(map(visit, term.args[:-1])), term.args[-1]
        if with_binders.isdisjoint(body.free):
            # No binder inside can grow, so none can take this one's name.
            return close(term.op, outer, term.payload, visit(body))
        opened = {bound: fresh(bound.sort) for bound in term.payload}
        inner = {**replacements, **{old: Lambda((), new()) for old, new in opened.items()}}
        return close(term.op, outer, list(opened.values()), substitute(body, inner))

    return visit(root)


def every(size: Operand, holds: Callable[[Term], Term]) -> Term:
    """`holds(i)` for every i with 0 ≤ i < size."""
    index = fresh(INT)
    return close("every", (coerce(size, INT),), [index], coerce(holds(index()), BOOL))


def forall(sort: Sort, holds: Callable[[Term], Term]) -> Term:
    """`holds(x)` for every x of `sort`."""
    variable = fresh(sort)
    return close("forall", (), [variable], coerce(holds(variable()), BOOL))


def fold(size: Operand, start: Operand, step: Callable[[Term, Term], Operand]) -> Term:
    """Begin with `start`, and replace the value by `step(i, value)` for i = 0, …, size − 1.

    This is primitive recursion, so it always defines a value: no definition can be contradictory.
    """
    first = lift(start)
    index, value = fresh(INT), fresh(first.sort)
    body = coerce(step(index(), value()), first.sort)
    return close("fold", (coerce(size, INT), first), [index, value], body)


def fold_over(binder: Term, size: Term) -> Term:
    """The same fold, stopped at another size."""
    return node("fold", (size, *binder.args[1:]), binder.sort, binder.payload)


def instance_of(term: Term, values: Mapping[str, object]) -> Term:
    """`term` with `values` for the variables and functions of those names that it has."""
    symbols = (symbol for symbol in term.free if symbol.name in values)
    return substitute(term, {symbol: abstract(symbol, values[symbol.name]) for symbol in symbols})
