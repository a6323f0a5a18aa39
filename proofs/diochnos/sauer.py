"""Lemma 13: Sauer's lemma, by induction on the number of points.

A class has VC dimension at most d if each larger set has a labelling that the class never gives
it. So the lemma is stated against any choice, `wanted`, of a labelling for each set: with more than
Φ(d, m) classifications, some set of more than d points gets its labelling.
"""

from collections.abc import Callable

from checker import (
    BOOL,
    FALSE,
    INT,
    SET,
    TRUE,
    Term,
    Theorem,
    count,
    every,
    exists,
    exists_from,
    function,
    implies,
    induction,
    integers,
    ite,
    prove,
    some,
    sums_equal,
    unfold,
    variable,
)

from .binomials import TRIANGLE, d, m, pascal, phi, recurrence
from .slides import audit

Family = Callable[[Term], Term]
Labellings = Callable[[Term, Term], Term]

(hypotheses,) = integers("hypotheses")
member = function("member", INT, BOOL)
"""Which of the listed hypotheses are counted: one for each classification."""
label = function("label", INT, INT, BOOL)
"""What the j-th hypothesis says of the i-th point."""
points, wanted = variable("points", SET), function("wanted", SET, INT, BOOL)


def agree(j: Term, k: Term, m: Term) -> Term:
    return every(m, lambda i: label(j, i) == label(k, i))


def all_different(family: Family, m: Term) -> Term:
    """No two hypotheses of the family classify the first m points alike."""
    return every(
        hypotheses,
        lambda j: every(
            hypotheses, lambda k: implies(family(j) & family(k) & (j != k), ~agree(j, k, m))
        ),
    )


def large_and_realised(
    d: Term, family: Family, m: Term, wanted: Labellings
) -> Callable[[Term], Term]:
    """Whether a set has more than d points, and the family gives it the labelling `wanted`."""

    def holds(points: Term) -> Term:
        def fits(j: Term) -> Term:
            return every(m, lambda i: implies(points.has(i), label(j, i) == wanted(points, i)))

        return (count(m, points.has) > d) & some(hypotheses, lambda j: family(j) & fits(j))

    return holds


def extended(last: Term) -> Labellings:
    return lambda points, i: wanted(points.put(m, last), i)


def lifted(part: Family, size: Term, last: Term) -> Theorem:
    """A set that `part` labels as wanted serves all members, with the last point or without."""
    longer = points.put(m, last)
    return exists_from(
        points,
        large_and_realised(size, part, m, extended(last)),
        large_and_realised(d, member, m + 1, wanted),
        witness=lambda points: points.put(m, last),
        given=m >= 0,
        by=[
            unfold(count(m + 1, longer.has)),
            sums_equal(m, lambda i: ite(points.has(i), 1, 0), lambda i: ite(longer.has(i), 1, 0)),
        ],
    )


@audit.claim(
    "lemma-13",
    "Sauer's lemma: a class that classifies m points in more than Φ(d, m) different ways shatters"
    " more than d of them. So Π(m) ≤ Φ(d, m) if its VC dimension is d.",
    at="Lemma 13",
)
def sauer() -> Theorem:
    def twin(j: Term) -> Term:
        """It says + of the last point, and another member differs from it only there."""
        other = some(hypotheses, lambda k: member(k) & ~label(k, m) & agree(j, k, m))
        return member(j) & label(j, m) & other

    def rest(j: Term) -> Term:
        return member(j) & ~twin(j)

    size = count(hypotheses, member)
    first, second = function("first", INT, BOOL), function("second", INT, BOOL)
    split = induction(
        size == count(hypotheses, first) + count(hypotheses, second),
        on=hypotheses,
        given=every(
            hypotheses, lambda j: (member(j) == (first(j) | second(j))) & ~(first(j) & second(j))
        ),
    )
    adds_up = prove(
        size == count(hypotheses, twin) + count(hypotheses, rest),
        by=[split(first=twin, second=rest)],
    )
    different = prove(
        all_different(twin, m) & all_different(rest, m),
        given=[m >= 0, all_different(member, m + 1)],
    )
    at_most_one = induction(
        size <= ite(some(hypotheses, member), 1, 0),
        on=hypotheses,
        given=[m == 0, all_different(member, m)],
    )
    no_points = prove(
        exists(SET, large_and_realised(d, member, m, wanted)),
        given=[m == 0, d < 0, some(hypotheses, member)],
        by=[unfold(count(m, points.has))],
    )
    return induction(
        exists(SET, large_and_realised(d, member, m, wanted)),
        on=m,
        given=[m >= 0, pascal(d, m), all_different(member, m), size > phi(d, m)],
        by=[
            *recurrence.theorems,
            at_most_one,
            no_points,
            adds_up,
            different,
            lifted(rest, d, FALSE),
            lifted(twin, d - 1, TRUE),
        ],
        also=[
            {"member": rest, "wanted": extended(FALSE)},
            {"member": twin, "wanted": extended(TRUE), "d": d - 1},
        ],
        example={**TRIANGLE, "m": 1, "hypotheses": 2, "member": True, "label": [[False], [True]]},
    )
