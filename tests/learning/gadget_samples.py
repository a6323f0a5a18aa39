"""Samples of Ben-David, Eiron and Long's gadgets on random formulas, built without `reduce`."""

import itertools
import random

from checker.learning.samples import Row, Sample


def random_clauses(variables, count, seed):
    """Each clause is two pairs of a variable and a sign."""
    choose = random.Random(seed)
    return [
        [(variable, choose.choice((1, -1))) for variable in choose.sample(range(variables), 2)]
        for _ in range(count)
    ]


def most_satisfied(variables, clauses):
    return max(
        sum(any(signs[variable] == sign for variable, sign in clause) for clause in clauses)
        for signs in itertools.product((1, -1), repeat=variables)
    )


def halfspace_sample(variables, clauses, reach=1):
    """The optimum for half-spaces and balls is 4m + opt. The negatives are `reach` from 0."""
    rows = []
    for (a, s), (b, t) in clauses:
        rows += [Row({a: s * x, b: t * y}, True) for x, y in ((1, 1), (1, -1), (-1, 1))]
        rows += [Row({v: x}, False) for x in (reach, -reach) for v in (a, b)]
    return Sample(variables, rows)


def monomial_sample(variables, clauses):
    """The optimum is 8m + opt."""
    rows = []
    for clause in clauses:
        a, b = (2 * variable + (sign < 0) for variable, sign in clause)
        rows += [Row({a: 1}, True), Row({b: 1}, True), Row({}, True, 5)]
        rows += [Row({x: 1, y: 1}, False) for x, y in ((a, a ^ 1), (b, b ^ 1), (a, b))]
    return Sample(2 * variables, rows)
