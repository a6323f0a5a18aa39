"""An arbitrary sample, for the claims that are not about one gadget."""

from collections.abc import Callable

from checker import BOOL, INT, REAL, Operand, Term, count, every, function, integers

from .distances import Point

Region = Callable[[Point], Term]
"""Whether a point is in a hypothesis."""

size, i, j = integers("size i j")
entry, label = function("entry", INT, INT, REAL), function("label", INT, BOOL)


def point(example: Operand) -> Callable[[Term], Term]:
    return lambda i: entry(example, i)


def is_right(contains: Region) -> Callable[[Term], Term]:
    return lambda j: contains(point(j)) == label(j)


def agreement(contains: Region) -> Term:
    return count(size, is_right(contains))


def separates(contains: Region) -> Term:
    return every(size, is_right(contains))
