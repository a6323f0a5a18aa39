"""Optima by enumeration, sharing nothing with the learners or with the classes' definitions.

Each function returns the subsets of the given points that a class can cut out, as frozensets.
"""

import itertools
from fractions import Fraction
from functools import partial, reduce
from operator import and_, or_

from checker.logic.exact import divide


def subsets(points):
    sizes = range(len(points) + 1)
    return [frozenset(s) for size in sizes for s in itertools.combinations(points, size)]


def strictly_solvable(rows):
    """Whether some z has row·z > 0 for every row, by Fourier–Motzkin elimination."""
    while rows and len(next(iter(rows))):
        up = [[divide(x, row[0]) for x in row[1:]] for row in rows if row[0] > 0]
        down = [[divide(x, -row[0]) for x in row[1:]] for row in rows if row[0] < 0]
        sums = {tuple(a + b for a, b in zip(u, d, strict=True)) for u in up for d in down}
        rows = sums | {row[1:] for row in rows if row[0] == 0}
    return not rows


def halfspaces(points, curved=False):
    def row(point, inside):
        lifted = (*point, 1, *[-sum(x * x for x in point)] * curved)
        return tuple(x * Fraction(1 if inside else -1) for x in lifted)

    bent = {(*[Fraction(0)] * (len(points[0]) + 1), Fraction(1))} if curved else set()
    return {
        s for s in subsets(points) if strictly_solvable({row(p, p in s) for p in points} | bent)
    }


def conjunctions(points, sides):
    """`sides(values)` lists the sets of values that one coordinate may let in."""
    columns = [sides(sorted(set(column))) for column in zip(*points, strict=True)]
    return {
        frozenset(p for p in points if all(x in side for x, side in zip(p, box, strict=True)))
        for box in itertools.product(*columns)
    }


def intervals(values):
    return [values[a:b] for a in range(len(values)) for b in range(a, len(values) + 1)]


def assignments(points):
    return {
        frozenset(p for p in points if any(x == sign for x, sign in zip(p, signs, strict=True)))
        for signs in itertools.product((-1, 1), repeat=len(points[0]))
    }


def combined(cuts, operation, k):
    def all_cuts(points):
        choices = itertools.combinations_with_replacement(cuts(points), k)
        return {reduce(operation, parts) for parts in choices}

    return all_cuts


def cnf(points, k):
    cuts = {frozenset(points)}
    dimension = len(points[0])
    for where in itertools.combinations(range(dimension), min(k, dimension)):
        for signs in itertools.product((0, 1), repeat=len(where)):
            clause = {
                p for p in points if any(p[i] == s for i, s in zip(where, signs, strict=True))
            }
            cuts |= {cut & clause for cut in cuts}
    return cuts


monomials = partial(conjunctions, sides=lambda _: [(), (0,), (1,), (0, 1)])
rectangles = partial(conjunctions, sides=intervals)

CUTS = {
    "halfspace": halfspaces,
    "open-halfspace": halfspaces,
    "ball": partial(halfspaces, curved=True),
    "rectangle": rectangles,
    "monomial": monomials,
    "monotone-monomial": partial(conjunctions, sides=lambda _: [(1,), (0, 1)]),
    "anti-monotone-monomial": partial(conjunctions, sides=lambda _: [(0,), (0, 1)]),
    "assignment": assignments,
    "1-halfspaces": halfspaces,
    "2-halfspaces": combined(halfspaces, and_, 2),
    "1-term-dnf": monomials,
    "2-term-dnf": combined(monomials, or_, 2),
    "3-term-dnf": combined(monomials, or_, 3),
    "1-segments": rectangles,
    "2-segments": combined(rectangles, or_, 2),
    "3-segments": combined(rectangles, or_, 3),
    "1-cnf": partial(cnf, k=1),
    "2-cnf": partial(cnf, k=2),
    "3-cnf": partial(cnf, k=3),
}


def optimum(sample, name):
    examples = sample.examples()
    cuts = CUTS[name](list({example.point for example in examples}))
    return max(sum(e.weight for e in examples if (e.point in cut) == e.label) for cut in cuts)
