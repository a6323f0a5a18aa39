"""The second half of the dynamic program: from its table back to a union of segments."""

from collections.abc import Callable
from functools import partial

from checker import (
    INT,
    Term,
    Theorem,
    all_of,
    at_index,
    below,
    every,
    fold,
    function,
    implies,
    induction,
    instance_of,
    ite,
    pointwise,
    prove,
    unfold,
)

from .lecture import audit
from .phases import (
    AT,
    EXAMPLE,
    agreement,
    ascending,
    best,
    covered,
    filled,
    i,
    j,
    k,
    lies_in,
    n,
    one_cell,
    p,
    q,
    setting,
    staying,
    x,
)

path = function("path", INT, INT)
"""The phase of each point."""


def advances(i: Term, path: Callable[[Term], Term] = path) -> Term:
    return below(path(i), 2 * k + 1) & (path(i) <= path(i + 1))


is_path = every(n, advances)


def is_odd(i: Term) -> Term:
    return path(i) % 2 == 1


def first_in(j: Term) -> Term:
    """The first point in the j-th odd phase, or −1."""
    return fold(n, -1, lambda i, found: ite((found < 0) & (path(i) == 2 * j + 1), i, found))


def last_in(j: Term) -> Term:
    return fold(n, -1, lambda i, found: ite(path(i) == 2 * j + 1, i, found))


UNION = {
    "low": lambda j: ite(first_in(j) < 0, 1, x(first_in(j))),
    "high": lambda j: ite(first_in(j) < 0, 0, x(last_in(j))),
}


def path_is_a_union() -> Theorem:
    """Each odd phase gives a segment, from its first point to its last."""
    first, last = first_in(j), last_in(j)
    ends = induction(
        implies(first >= 0, below(first, n) & below(last, n))
        & implies(first >= 0, (path(first) == 2 * j + 1) & (path(last) == 2 * j + 1))
        & implies(below(i, n) & (path(i) == 2 * j + 1), below(first, i + 1) & (i <= last)),
        on=n,
    )
    ordered = induction(
        implies(q < p, x(q) < x(p)) & (path(q) <= path(p)),
        on=p,
        given=[ascending, is_path, below(q, p + 1), p < n],
    )
    given = [ascending, is_path, below(i, n)]
    pairs = [(first, i), (i, first), (last, i), (i, last)]
    holds = prove(
        instance_of(lies_in(i, j), UNION) == (path(i) == 2 * j + 1),
        given=given,
        by=[ends, *(ordered(q=a, p=b) for a, b in pairs)],
    )

    def misses(j: Term) -> Term:
        return ~instance_of(lies_in(i, j), UNION)

    if_even = pointwise(misses, at=j, size=k, given=all_of([*given, ~is_odd(i)]), by=[holds])
    own = path(i) // 2
    by_segments = prove(
        instance_of(covered(i), UNION) == is_odd(i),
        given=given,
        by=[if_even, holds(j=own), at_index(k, misses, own), at_index(n, advances, i)],
    )
    return induction(
        instance_of(agreement(covered, i), UNION) == agreement(is_odd, i),
        on=i,
        given=[ascending, is_path, i <= n],
        by=[by_segments],
    )


@audit.claim(
    "segments.attained",
    "Tracing the program's table back gives k segments whose agreement is exactly its last entry.",
    at=AT,
)
def attained() -> Theorem:
    def source(i: Term, p: Term) -> Term:
        """The last phase up to p in which the table stayed at the i-th point."""
        return fold(p, 0, lambda q, found: ite(best(i + 1, q + 1) > best(i + 1, q), q + 1, found))

    def back(steps: Term) -> Term:
        return fold(steps, 2 * k, lambda step, p: source(n - 1 - step, p))

    def traced(i: Term) -> Term:
        return back(n - i)

    cell, found = one_cell(), source(i, p)
    explains = induction(
        below(found, p + 1) & implies(below(i, n), best(i + 1, p) == staying(i, found)),
        on=p,
        given=[filled, below(p, 2 * k + 1)],
        by=[cell, cell(p=p + 1)],
    )
    in_range = induction(
        below(back(j), 2 * k + 1),
        on=j,
        given=[k >= 0, filled],
        by=[explains(i=n - 1 - j, p=back(j))],
    )
    step = prove(
        below(traced(i), traced(i + 1) + 1)
        & (traced(i + 1) <= 2 * k)
        & (best(i + 1, traced(i + 1)) == staying(i, traced(i))),
        given=[k >= 0, filled, below(i, n)],
        by=[unfold(traced(i)), in_range(j=n - (i + 1)), explains(p=traced(i + 1))],
    )
    so_far = induction(
        best(i, traced(i)) == instance_of(agreement(is_odd, i), {"path": traced}),
        on=i,
        given=[k >= 0, filled, below(i, n + 1)],
        by=[step, cell(p=traced(i)), in_range(j=n - i)],
    )
    rises = pointwise(
        partial(advances, path=traced), at=i, size=n, given=(k >= 0) & filled, by=[step]
    )
    union = instance_of(instance_of(agreement(covered), UNION), {"path": traced})
    return prove(
        union == best(n, 2 * k),
        given=setting,
        by=[so_far(i=n), rises, unfold(traced(n)), path_is_a_union()(path=traced, i=n)],
        example=EXAMPLE,
    )
