"""Random expressions with nested binders, each readable as a term and as a plain Python value.

An expression is a tuple (operator, *parts), a variable's name, or a number.
"""

import operator
from fractions import Fraction
from functools import reduce

from checker import (
    BOOL,
    EMPTY,
    INT,
    REAL,
    SET,
    every,
    fold,
    forall,
    function,
    implies,
    ite,
    maximum,
    minimum,
    not_,
    number,
    some,
    variable,
)

VARIABLES = {"n": INT, "k": INT, "x": REAL, "y": REAL, "p": BOOL, "q": BOOL, "s": SET}
FUNCTIONS = {"f": REAL, "g": REAL, "h": INT, "r": BOOL}
"""Each takes one integer."""

SYMBOLS = {name: variable(name, sort) for name, sort in VARIABLES.items()}
SYMBOLS |= {name: function(name, INT, sort) for name, sort in FUNCTIONS.items()}

_COMPARISONS = ("lt", "le", "gt", "ge", "eq", "ne")
_PLAIN = {
    "implies": lambda a, b: not a or b,
    "not": operator.not_,
    "ite": lambda c, a, b: a if c else b,
    "max": max,
    "min": min,
    "over": lambda a, b: Fraction(a) / b,
    "has": operator.contains,
    "put": lambda s, e, present: s | {e} if present else s - {e},
    "empty": frozenset,
    "const": lambda value: value,
    "every": lambda size, body: all(map(body, range(size))),
    "some": lambda size, body: any(map(body, range(size))),
    "both": lambda body: body(False) and body(True),
    "fold": lambda size, start, step: reduce(lambda v, i: step(i, v), range(size), start),
}
_SYMBOLIC = {
    "implies": implies,
    "not": not_,
    "ite": ite,
    "max": maximum,
    "min": minimum,
    "over": operator.truediv,
    "has": lambda s, e: s.has(e),
    "put": lambda s, e, present: s.put(e, present),
    "empty": lambda: EMPTY,
    "const": number,
    "every": every,
    "some": some,
    "both": lambda body: forall(BOOL, body),
    "fold": fold,
}


def _read(expression, names, operators):
    if isinstance(expression, str):
        return names[expression]
    if not isinstance(expression, tuple):
        return expression
    head, *parts = expression
    if head == "lambda":
        bound, body = parts
        return lambda *values: _read(body, names | dict(zip(bound, values, strict=True)), operators)
    action = names.get(head) or operators.get(head) or getattr(operator, head)
    return action(*(_read(part, names, operators) for part in parts))


def as_term(expression, names=SYMBOLS):
    return _read(expression, names, _SYMBOLIC)


def meaning(expression, values):
    """The value by Python's own arithmetic, with no term involved."""
    return _read(expression, values, _PLAIN)


def random_values(rng):
    def of(sort):
        if sort is SET:
            return frozenset(rng.sample(range(-1, 4), 2))
        whole = rng.randint(-1, 3)
        return {INT: whole, REAL: Fraction(rng.randint(-5, 5), 2), BOOL: rng.random() < 0.5}[sort]

    def table(sort):
        cells = [of(sort) for _ in range(5)]
        return lambda i: cells[i % 5]

    values = {name: of(sort) for name, sort in VARIABLES.items()}
    return values | {name: table(sort) for name, sort in FUNCTIONS.items()}


def valuation(values):
    return {getattr(SYMBOLS[name], "payload", SYMBOLS[name]): v for name, v in values.items()}


class Generator:
    def __init__(self, rng, *, constant_sizes=False, sets=True):
        self.rng, self.constant_sizes, self.sets = rng, constant_sizes, sets

    def __call__(self, sort, depth, bound=()):
        """`bound` lists the names and sorts of the bound variables in scope."""
        rng = self.rng

        def part(of):
            return self(of, depth - 1, bound)

        def numeric():
            return part(rng.choice((INT, REAL)))

        def scope(result, *sorts):
            own = [(f"b{len(bound) + k}", each) for k, each in enumerate(sorts)]
            return ("lambda", [name for name, _ in own], self(result, depth - 1, (*bound, *own)))

        if depth <= 0:
            return self.leaf(sort, bound)
        shapes = [lambda: ("ite", part(BOOL), part(sort), part(sort))]
        shapes += [lambda: ("fold", self.size(bound), part(sort), scope(sort, INT, sort))] * 3
        shapes += [lambda f=f: (f, part(INT)) for f, of in FUNCTIONS.items() if of is sort]
        if sort is SET:
            shapes += [lambda: ("put", part(SET), part(INT), part(BOOL))] * 3
        elif sort is BOOL:
            shapes += [
                lambda: (rng.choice(("and_", "or_", "implies", "eq")), part(BOOL), part(BOOL)),
                lambda: ("not", part(BOOL)),
                lambda: ("both", scope(BOOL, BOOL)),
                *[lambda: (rng.choice(_COMPARISONS), numeric(), numeric())] * 2,
                *[lambda: (rng.choice(("every", "some")), self.size(bound), scope(BOOL, INT))] * 3,
                *[lambda: ("has", part(SET), part(INT))] * self.sets,
            ]
        else:
            other = numeric if sort is REAL else lambda: part(INT)
            division = ("over",) if sort is REAL else ("floordiv", "mod")
            shapes += [
                *[lambda: (rng.choice(("add", "sub", "max", "min")), part(sort), other())] * 3,
                lambda: (rng.choice(("add", "sub", "mul")), rng.randint(-2, 2), part(sort)),
                lambda: ("mul", part(sort), rng.choice(("n", "k"))),
                lambda: (rng.choice(("neg", "abs")), part(sort)),
                lambda: (rng.choice(division), part(sort), rng.randint(1, 3)),
            ]
        return rng.choice(shapes)()

    def size(self, bound):
        if self.constant_sizes or self.rng.random() < 0.2:
            return self.rng.randint(-1, 3)
        return ("mod", self.leaf(INT, bound), 4) if bound else self.rng.choice(("n", "k"))

    def leaf(self, sort, bound):
        rng = self.rng
        own = [name for name, of in bound if of is sort]
        if own and rng.random() < 0.7:
            return rng.choice(own)
        if rng.random() < 0.25 and sort is not BOOL:
            constants = {INT: rng.randint(-2, 2), REAL: Fraction(rng.choice((-3, 1, 5)), 2)}
            return ("empty",) if sort is SET else ("const", constants[sort])
        return rng.choice([name for name, of in VARIABLES.items() if of is sort])
