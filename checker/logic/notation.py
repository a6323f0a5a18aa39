"""The words in which statements are written.

`ite`, `not_`, `all_of` and `any_of` also work on plain Python values. A definition that uses only
these and the operators therefore serves both queries and real samples.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeAlias, TypeVar, overload

from checker.errors import LogicError
from checker.logic.binders import every, fold, forall
from checker.logic.exact import Number
from checker.logic.numerals import read_number
from checker.logic.terms import (
    BOOL,
    INT,
    REAL,
    Operand,
    Sort,
    Symbol,
    Term,
    choose,
    coerce,
    connect,
    lift,
)

Value: TypeAlias = Any
"""A term in a query, and a plain exact number or truth value on a real instance."""

T = TypeVar("T")


def function(name: str, *sorts: Sort, fixed: bool = False) -> Symbol:
    """An arbitrary function from the first sorts to the last: `function("w", INT, REAL)`.

    With `fixed` it names one function, such as exp, of which only what is assumed is known.
    """
    if not name.isidentifier():
        raise LogicError(f"{name!r} is not a name: use letters, digits and underscores")
    if not sorts or not all(isinstance(sort, Sort) for sort in sorts):
        raise LogicError(f"{name} needs its sorts, from BOOL, INT, REAL and SET")
    return Symbol(name, sorts[:-1], sorts[-1], fixed)


def variable(name: str, sort: Sort, *, fixed: bool = False) -> Term:
    """An arbitrary value of `sort`, or with `fixed` a named constant."""
    return function(name, sort, fixed=fixed)()


def reals(names: str) -> list[Term]:
    """Real variables: `x, y = reals("x y")`."""
    return [variable(name, REAL) for name in names.replace(",", " ").split()]


def integers(names: str) -> list[Term]:
    return [variable(name, INT) for name in names.replace(",", " ").split()]


def booleans(names: str) -> list[Term]:
    return [variable(name, BOOL) for name in names.replace(",", " ").split()]


def number(value: str | Number) -> Term:
    """An exact constant: `number("22/21")`, `number("0.1")`, `number("sqrt(2) - 1")`."""
    return lift(read_number(value) if isinstance(value, str) else value)


@overload
def ite(condition: Term, then: Operand, otherwise: Operand) -> Term: ...
@overload
def ite(condition: bool, then: T, otherwise: T) -> T: ...
def ite(condition: Value, then: Value, otherwise: Value) -> Value:
    """`then` if `condition` holds, else `otherwise`."""
    if isinstance(condition, bool):
        return then if condition else otherwise
    return choose(condition, then, otherwise)


def truth(holds: Value) -> Value:
    """What a user's definition returned, once it is known to be a truth value."""
    if not isinstance(holds, bool | Term):
        raise LogicError(
            f"a definition gave {holds!r} where True or False belongs. On plain values ~ is not"
            " negation: write not_(…)."
        )
    return holds


def not_(holds: Value) -> Value:
    """Negation that is also right for Python's booleans, on which ~ is not."""
    return not holds if isinstance(holds, bool) else ~coerce(holds, BOOL)


def _connective(op: str, plain: Callable[[list[bool]], bool], parts: Iterable[Value]) -> Value:
    listed = list(parts)
    if listed and all(isinstance(part, bool) for part in listed):
        return plain(listed)
    return connect(op, listed)


@overload
def all_of(parts: Iterable[Term]) -> Term: ...
@overload
def all_of(parts: Iterable[bool]) -> bool: ...
def all_of(parts: Iterable[Value]) -> Value:
    return _connective("and", all, parts)


@overload
def any_of(parts: Iterable[Term]) -> Term: ...
@overload
def any_of(parts: Iterable[bool]) -> bool: ...
def any_of(parts: Iterable[Value]) -> Value:
    return _connective("or", any, parts)


def first_of(conditions: Sequence[Value]) -> Value:
    """The position of the first condition that holds, and the last position if none does."""
    position: Value = len(conditions) - 1
    for earlier in reversed(range(position)):
        position = ite(conditions[earlier], earlier, position)
    return position


def maximum(first: Operand, second: Operand) -> Term:
    return choose(lift(first) >= second, first, second)


def minimum(first: Operand, second: Operand) -> Term:
    return choose(lift(first) <= second, first, second)


def below(index: Operand, size: Operand) -> Term:
    """0 ≤ index < size."""
    return (lift(index) >= 0) & (lift(index) < size)


def some(size: Operand, holds: Callable[[Term], Term]) -> Term:
    """`holds(i)` for some i with 0 ≤ i < size."""
    return ~every(size, lambda index: ~coerce(holds(index), BOOL))


def exists(sort: Sort, holds: Callable[[Term], Term]) -> Term:
    return ~forall(sort, lambda value: ~coerce(holds(value), BOOL))


def total(size: Operand, summand: Callable[[Term], Operand]) -> Term:
    """The sum of `summand(i)` over 0 ≤ i < size, as a real."""
    return fold(size, coerce(0, REAL), lambda index, before: before + summand(index))


def count(size: Operand, holds: Callable[[Term], Term]) -> Term:
    """How many i with 0 ≤ i < size have `holds(i)`, as a real."""
    return total(size, lambda index: choose(holds(index), 1, 0))


def _is_negated(term: Term) -> bool:
    if term.op == "+":
        return all(_is_negated(part) for part in term.args if part.op != "const")
    leading = term.args[0] if term.op == "*" else term
    return leading.op == "const" and bool(leading.payload < 0)


def power(base: Operand, exponent: Operand) -> Term:
    """`base` to a whole exponent that may be symbolic, as a real. It is 1 for exponents ≤ 0."""
    if _is_negated(lift(exponent)):
        raise LogicError(
            f"power takes no negative exponent, such as `{exponent}`. Invert the base."
        )
    return fold(exponent, coerce(1, REAL), lambda _, before: before * base)
