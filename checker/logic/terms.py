"""Strict terms: immutable, sorted, and shared, so that equal terms are the same object.

pysmt's own nodes compare by identity, are always truthy, take floats and have no binder for sums.
These close those gaps; `smtlib` translates them to pysmt.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum
from typing import Any, ClassVar, NoReturn, TypeAlias

from checker.errors import LogicError
from checker.logic.exact import Number, divide, exact


class Sort(StrEnum):
    BOOL = "Bool"
    INT = "Int"
    REAL = "Real"
    SET = "Set"
    """Sets of integers."""


BOOL, INT, REAL, SET = Sort


class Symbol:
    """A variable, or a function if it has a domain. A theorem holds for every value of it,
    unless it is `fixed`: then it names one thing, about which assumptions may speak."""

    name: str
    domain: tuple[Sort, ...]
    sort: Sort
    fixed: bool
    _known: ClassVar[dict[tuple[object, ...], Symbol]] = {}

    def __new__(
        cls, name: str, domain: tuple[Sort, ...], sort: Sort, fixed: bool = False
    ) -> Symbol:
        key = (name, domain, sort, fixed)
        if key not in cls._known:
            symbol = super().__new__(cls)
            vars(symbol).update(name=name, domain=domain, sort=sort, fixed=fixed)
            cls._known.setdefault(key, symbol)
        return cls._known[key]

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise LogicError("a symbol cannot be changed")

    def __lt__(self, other: Symbol) -> bool:
        return (self.name, self.sort, self.domain) < (other.name, other.sort, other.domain)

    def __repr__(self) -> str:
        return self.name

    def __call__(self, *arguments: Operand) -> Term:
        if len(arguments) != len(self.domain):
            raise LogicError(f"{self.name} takes {len(self.domain)} argument(s)")
        return node("apply", tuple(map(coerce, arguments, self.domain)), self.sort, self)


class Term:
    """A number, a truth value or a set, built from variables with Python's operators."""

    __slots__ = ("args", "free", "height", "op", "payload", "sort")
    op: str
    args: tuple[Term, ...]
    sort: Sort
    payload: Any
    """The value of a constant, the symbol of an application, or the symbols that a binder binds."""
    free: frozenset[Symbol]
    height: int
    """How deeply binders nest inside."""

    def __init__(self) -> None:
        raise LogicError("terms are built from variables and numbers, not with Term()")

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise LogicError("a term cannot be changed")

    def __bool__(self) -> NoReturn:
        raise LogicError(
            f"`{self}` is a formula, so Python cannot branch on it. Write & | ~ for and, or, not;"
            " (a < b) & (b < c) for a < b < c; ite, maximum and minimum for if, max and min."
        )

    __hash__ = object.__hash__

    def __repr__(self) -> str:
        from checker.logic.display import display

        return display(self)

    def __add__(self, other: Operand) -> Term:
        return add((self, other))

    def __radd__(self, other: Operand) -> Term:
        return add((other, self))

    def __sub__(self, other: Operand) -> Term:
        return add((self, multiply((-1, other))))

    def __rsub__(self, other: Operand) -> Term:
        return add((other, -self))

    def __neg__(self) -> Term:
        return multiply((-1, self))

    def __mul__(self, other: Operand) -> Term:
        return multiply((self, other))

    def __rmul__(self, other: Operand) -> Term:
        return multiply((other, self))

    def __truediv__(self, other: Operand) -> Term:
        divisor = _numeric(other)
        if divisor.op != "const":
            raise LogicError(f"cannot divide by `{divisor}`, which may be 0. Multiply it out.")
        return multiply((divide(1, divisor.payload), coerce(self, REAL)))

    def __rtruediv__(self, other: Operand) -> Term:
        return lift(other) / self

    def __floordiv__(self, divisor: int) -> Term:
        return _integer_division("div", self, divisor)

    def __mod__(self, divisor: int) -> Term:
        return _integer_division("mod", self, divisor)

    def __pow__(self, exponent: int) -> Term:
        if type(exponent) is not int or exponent < 0:
            raise LogicError(f"the exponent {exponent} is not a natural number. See power, sqrt.")
        return multiply([self] * exponent)

    def __rpow__(self, base: object) -> NoReturn:
        raise LogicError(f"for a symbolic exponent, write power({base}, {self})")

    def __xor__(self, other: object) -> NoReturn:
        raise LogicError(
            "^ is not defined on terms. Write ** for a power, and != for exclusive or."
        )

    def __abs__(self) -> Term:
        return choose(self < 0, -self, self)

    def __eq__(self, other: Operand) -> Term:  # type: ignore[override]
        return node("=", _alike((self, lift(other))), BOOL)

    def __ne__(self, other: Operand) -> Term:  # type: ignore[override]
        return ~(self == other)

    def __le__(self, other: Operand) -> Term:
        return node("<=", _alike((_numeric(self), _numeric(other))), BOOL)

    def __lt__(self, other: Operand) -> Term:
        return node("<", _alike((_numeric(self), _numeric(other))), BOOL)

    def __ge__(self, other: Operand) -> Term:
        return lift(other) <= self

    def __gt__(self, other: Operand) -> Term:
        return lift(other) < self

    def __and__(self, other: Term) -> Term:
        return connect("and", (self, other))

    def __or__(self, other: Term) -> Term:
        return connect("or", (self, other))

    __rand__, __ror__ = __and__, __or__

    def __invert__(self) -> Term:
        if coerce(self, BOOL).op == "const":
            return constant(not self.payload, BOOL)
        return self.args[0] if self.op == "not" else node("not", (self,), BOOL)

    def has(self, element: Operand) -> Term:
        """Whether this set holds `element`."""
        return node("has", (coerce(self, SET), coerce(element, INT)), BOOL)

    def put(self, element: Operand, present: Term) -> Term:
        """This set with `element` put in if `present`, and taken out otherwise."""
        return node("put", (coerce(self, SET), coerce(element, INT), coerce(present, BOOL)), SET)


Operand: TypeAlias = Term | Number
BINDERS = frozenset({"every", "forall", "fold"})

_shared: dict[tuple[object, ...], Term] = {}
_symbol_sets: dict[frozenset[Symbol], frozenset[Symbol]] = {}
_NOTHING: frozenset[Symbol] = frozenset()
_SET_OP, _SET_ARGS, _SET_SORT, _SET_PAYLOAD, _SET_FREE, _SET_HEIGHT = (
    getattr(Term, slot).__set__ for slot in ("op", "args", "sort", "payload", "free", "height")
)


def node(op: str, args: tuple[Term, ...], sort: Sort, payload: Any = None) -> Term:
    """The one term with these parts. Callers have checked the sorts. A binder's body is last."""
    key = (op, sort, payload, args)
    term = _shared.get(key)
    if term is None:
        free, height = frozenset((payload,)) if op == "apply" else _NOTHING, 0
        for argument in args:
            if not argument.free <= free:
                free = free | argument.free if free else argument.free
            if argument.height > height:
                height = argument.height
        if op in BINDERS:
            free, height = free.difference(payload), height + 1
        free = _symbol_sets.setdefault(free, free)
        term = object.__new__(Term)
        _SET_OP(term, op)
        _SET_ARGS(term, args)
        _SET_SORT(term, sort)
        _SET_PAYLOAD(term, payload)
        _SET_FREE(term, free)
        _SET_HEIGHT(term, height)
        term = _shared.setdefault(key, term)
    return term


def constant(value: Number | bool | frozenset[int], sort: Sort) -> Term:
    return node("const", (), sort, value)


TRUE, FALSE = constant(True, BOOL), constant(False, BOOL)
EMPTY = constant(frozenset(), SET)


def lift(value: object) -> Term:
    """`value` as a term. Python's own truth values are refused: they are usually an accident."""
    if isinstance(value, Term):
        return value
    if type(value) is int:
        return constant(value, INT)
    if isinstance(value, bool):
        raise LogicError(
            f"got Python's {value} where a term belongs, so Python has already decided something."
            " Compare terms, as in number(1) < 2, or write TRUE or FALSE."
        )
    number = exact(value)
    return constant(number, INT if isinstance(number, int) else REAL)


def coerce(value: object, sort: Sort) -> Term:
    """`value` as a term of `sort`. An integer may stand for a real; nothing else converts."""
    term = value if type(value) is Term else lift(value)
    if term.sort is sort:
        return term
    if (term.sort, sort) != (INT, REAL):
        raise LogicError(f"`{term}` is {term.sort} where {sort} is needed")
    # Pushed inwards, so that a sum has one form however its parts were sorted.
    if term.op == "const":
        return constant(term.payload, REAL)
    if term.op in ("+", "*", "ite"):
        parts = tuple(part if part.sort is BOOL else coerce(part, REAL) for part in term.args)
        return node(term.op, parts, REAL)
    return node("real", (term,), REAL)


def _numeric(value: object) -> Term:
    term = value if type(value) is Term else lift(value)
    if term.sort is not INT and term.sort is not REAL:
        raise LogicError(f"`{term}` is {term.sort} where a number is needed. See ite and count.")
    return term


def _alike(terms: Sequence[Term]) -> tuple[Term, ...]:
    sorts = {term.sort for term in terms}
    if len(sorts) <= 1:
        return tuple(terms)
    sort = REAL if REAL in sorts else terms[0].sort
    return tuple(coerce(term, sort) for term in terms)


def _flatten(op: str, operands: Iterable[object]) -> tuple[list[Number], list[Term], Sort]:
    """The constants and the other terms of a sum or product, and its sort."""
    terms = _alike([_numeric(operand) for operand in operands])
    numbers, others = [], []
    for term in terms:
        for part in term.args if term.op == op else (term,):
            if part.op == "const":
                numbers.append(part.payload)
            else:
                others.append(part)
    return numbers, others, terms[0].sort if terms else INT


def add(operands: Iterable[Operand]) -> Term:
    numbers, others, sort = _flatten("+", operands)
    offset = exact(sum(numbers))
    if offset != 0 or not others:
        others.append(constant(offset, sort))
    return others[0] if len(others) == 1 else node("+", tuple(others), sort)


def multiply(operands: Iterable[Operand]) -> Term:
    numbers, others, sort = _flatten("*", operands)
    coefficient: Number = 1
    for number in numbers:
        coefficient = exact(coefficient * number)
    if coefficient == 0 or not others:
        return constant(coefficient, sort)
    if coefficient != 1:
        others.insert(0, constant(coefficient, sort))
    return others[0] if len(others) == 1 else node("*", tuple(others), sort)


def _integer_division(op: str, dividend: Term, divisor: object) -> Term:
    if type(divisor) is not int or divisor <= 0:
        raise LogicError(f"// and % need a positive whole number on the right, not `{divisor}`")
    if divisor == 1:
        return coerce(dividend if op == "div" else 0, INT)
    return node(op, (coerce(dividend, INT), constant(divisor, INT)), INT)


def connect(op: str, operands: Iterable[object]) -> Term:
    """The conjunction ("and") or disjunction ("or") of formulas."""
    neutral = TRUE if op == "and" else FALSE
    parts: dict[Term, None] = {}
    for operand in operands:
        formula = lift(operand)
        if formula.sort is not BOOL:
            raise LogicError(
                f"`{formula}` is {formula.sort} where Bool is needed. Around & and |, comparisons"
                " need brackets: (x > 0) & (y > 0)."
            )
        parts.update(dict.fromkeys(formula.args if formula.op == op else (formula,)))
    parts.pop(neutral, None)
    if ~neutral in parts:
        return ~neutral
    return node(op, tuple(parts), BOOL) if len(parts) > 1 else next(iter(parts), neutral)


def implies(hypothesis: Term, conclusion: Term) -> Term:
    if coerce(hypothesis, BOOL) is TRUE:
        return coerce(conclusion, BOOL)
    return node("=>", (hypothesis, coerce(conclusion, BOOL)), BOOL)


def choose(condition: Term, then: Operand, otherwise: Operand) -> Term:
    first, second = _alike((lift(then), lift(otherwise)))
    if coerce(condition, BOOL) is TRUE or first is second:
        return first
    return second if condition is FALSE else node("ite", (condition, first, second), first.sort)


_CONSTRUCTORS: dict[str, Callable[..., Term]] = {
    "+": lambda *parts: add(parts),
    "*": lambda *parts: multiply(parts),
    "and": lambda *parts: connect("and", parts),
    "or": lambda *parts: connect("or", parts),
    "not": Term.__invert__,
    "=>": implies,
    "ite": choose,
    "real": lambda part: coerce(part, REAL),
}


def rebuild(term: Term, args: tuple[Term, ...]) -> Term:
    """`term`, which is no binder, on new arguments of the same sorts."""
    constructor = _CONSTRUCTORS.get(term.op)
    return constructor(*args) if constructor else node(term.op, args, term.sort, term.payload)


def subterms(roots: Iterable[Term]) -> list[Term]:
    """Each distinct subterm that lies outside the body of every binder, arguments first."""
    seen: dict[Term, None] = {}

    def visit(term: Term) -> None:
        if term not in seen:
            for argument in term.args[:-1] if term.op in BINDERS else term.args:
                visit(argument)
            seen[term] = None

    for root in roots:
        visit(root)
    return list(seen)
