"""Corollary 12: the VC dimension of the slides' half-spaces, w·x > θ."""

from dataclasses import replace

from checker import (
    EMPTY,
    INT,
    OPEN_HALFSPACE,
    REAL,
    SET,
    SymbolicHypothesis,
    Term,
    Theorem,
    algebra,
    below,
    every,
    fold,
    forall,
    function,
    implies,
    induction,
    instance_of,
    integers,
    ite,
    prove,
    sparse,
    total,
    unfold,
    variable,
)

from .radon import (
    EXAMPLE,
    Coefficients,
    a,
    code,
    combined,
    d,
    decoded,
    enough_points,
    hulls_meet,
    n,
    parts,
    point,
    radon,
)
from .slides import audit

(j,) = integers("j")
labels = variable("labels", SET)


def coordinates(j: Term) -> Coefficients:
    return lambda i: point(j, i)


def realises(h: SymbolicHypothesis, labels: Term) -> Term:
    return every(n, lambda j: h.contains(coordinates(j)) == labels.has(j))


@audit.claim(
    "corollary-12.lower",
    "Half-spaces shatter d + 1 points of ℝᵈ: the unit vectors and the origin.",
    at="Corollary 12",
)
def lower() -> Theorem:
    def weight(i: Term) -> Term:
        return ite(labels.has(i), 2, -2)

    threshold = ite(labels.has(d), -1, 1)
    h = SymbolicHypothesis(OPEN_HALFSPACE, d, lambda i: {"w": weight(i)}, {"threshold": threshold})
    corner = sparse([j], [1], 0)
    product = induction(h.readings(corner)[0] == ite(below(j, d), weight(j), 0), on=d)
    return prove(h.contains(corner) == labels.has(j), given=below(j, d + 1), by=[product])


@audit.claim(
    "corollary-12.separation",
    "No half-space holds one part of a Radon partition and none of the other.",
    at="Corollary 12",
)
def separation() -> Theorem:
    h, (inside, outside) = SymbolicHypothesis.arbitrary(OPEN_HALFSPACE, d), parts(a)
    threshold, weight = h.shared["threshold"], function("weight", INT, REAL)

    def product(j: Term, dimension: Term = d) -> Term:
        return replace(h, dimension=dimension).readings(coordinates(j))[0]

    def height(weight: Coefficients, dimension: Term = d) -> Term:
        """w · Σ weight(j)·xⱼ, summed point by point."""
        return total(n, lambda j: weight(j) * product(j, dimension))

    sums = higher, high, last = height(weight, d + 1), height(weight), combined(weight, d)
    grows = higher == high + h.at(d)["w"] * last
    next_point = algebra(
        instance_of(grows, {"n": n + 1}),
        given=[n >= 0, d >= 0, grows],
        by=[unfold(product(n, d + 1)), *(unfold(each)(n=n + 1) for each in sums)],
    )
    one_more = induction(
        grows & implies(d == 0, high == 0),
        on=n,
        given=d >= 0,
        by=[next_point, unfold(product(n))],
    )
    same_height = induction(
        height(inside) == height(outside),
        on=d,
        given=[d >= 0, every(d, lambda i: combined(inside, i) == combined(outside, i))],
        by=[one_more(weight=inside), one_more(weight=outside)],
    )
    separated = every(n, lambda j: h.contains(coordinates(j)) == (a(j) > 0))
    above, beneath = (height(part) - threshold * total(n, part) for part in (inside, outside))
    sides = induction(
        (beneath <= 0) & (above >= 0) & implies(total(n, inside) > 0, above > 0),
        on=n,
        given=separated,
    )
    return prove(
        ~separated, given=[d >= 0, hulls_meet(a)], by=[same_height, sides], example=EXAMPLE
    )


@audit.claim(
    "corollary-12",
    "Half-spaces of ℝᵈ have VC dimension d + 1, so 3 in the plane: they shatter d + 1 points, and"
    " no d + 2 or more.",
    at="Corollary 12",
)
def corollary_12() -> list[Theorem]:
    w, threshold = function("w", SET, INT, REAL), function("threshold", SET, REAL)

    def offered(labels: Term) -> SymbolicHypothesis:
        """Any choice of a half-space for each labelling."""
        return SymbolicHypothesis(
            OPEN_HALFSPACE, d, lambda i: {"w": w(labels, i)}, {"threshold": threshold(labels)}
        )

    positive = fold(n, EMPTY, lambda j, before: before.put(j, a(j) > 0))
    members = induction(positive.has(j) == (a(j) > 0), on=n, given=below(j, n))
    missed = prove(
        implies(hulls_meet(a), ~realises(offered(positive), positive)),
        given=d >= 0,
        by=[members.for_all(j), separation(**offered(positive).parameters())],
    )
    shattered = forall(SET, lambda labels: realises(offered(labels), labels))
    blocked = prove(~shattered, given=[d >= 0, hulls_meet(a)], by=[missed])
    too_many = prove(
        ~shattered,
        given=enough_points,
        by=[radon, blocked(a=decoded(code)).for_all(code)],
        example=EXAMPLE,
    )
    return [lower.theorem, too_many]
