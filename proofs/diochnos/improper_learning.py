"""Learning 3-term DNF by 3-CNF, as a conjunction over one new variable for each triple.

The literals are numbered: i < n is the i-th variable, and n + i its negation. An assignment is
numbered by its bits.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

from checker import (
    BOOL,
    INT,
    REAL,
    Term,
    Theorem,
    any_of,
    below,
    bit,
    bits_are_fair,
    bundled,
    count,
    counts_add_up,
    digits_determine,
    distinct,
    every,
    function,
    has_bits,
    implies,
    induction,
    integers,
    ite,
    prove,
    sum_constant,
    total,
    words,
    words_exist,
)

from .slides import audit

n, size, j, k = integers("n size j k")
assignments = words(2, n)
Assignment = Callable[[Term], Term]
Triples = Callable[[Term, Term, Term], Term]


def satisfies(sigma: Assignment, literal: Term) -> Term:
    return ite(literal < n, sigma(literal), ~sigma(literal - n))


def image(sigma: Assignment) -> Triples:
    """The values of the new variables y(u, v, w)."""
    return lambda *triple: any_of(satisfies(sigma, literal) for literal in triple)


def every_triple(holds: Triples) -> Term:
    return every(2 * n, lambda u: every(2 * n, lambda v: every(2 * n, lambda w: holds(u, v, w))))


def conjunction(chosen: Triples, y: Triples) -> Term:
    return every_triple(lambda *triple: implies(chosen(*triple), y(*triple)))


def same_image(first: Assignment, second: Assignment) -> Term:
    return every_triple(lambda *triple: image(first)(*triple) == image(second)(*triple))


sigma, tau = function("sigma", INT, BOOL), function("tau", INT, BOOL)


@audit.claim(
    "improper-learning.distributive-law",
    "T₁ ∨ T₂ ∨ T₃ is the conjunction of the clauses u ∨ v ∨ w with u in T₁, v in T₂ and w in T₃.",
    at="Slides on learning 3-term DNF by 3-CNF",
)
def distributive_law() -> list[Theorem]:
    return bundled("mss.distributive-law").theorems


@audit.claim(
    "improper-learning.injective",
    "Two assignments give the triples the same values only if they are the same.",
    at="Slides on learning 3-term DNF by 3-CNF",
)
def injective() -> Theorem:
    return prove(
        every(n, lambda i: sigma(i) == tau(i)), given=same_image(sigma, tau), example={"n": 1}
    )


@audit.claim(
    "improper-learning",
    "The map to triples is injective, so a conjunction of triples has the same risk under the"
    " induced distribution as its 3-CNF has under the original one.",
    at="Slides on learning 3-term DNF by 3-CNF",
)
def same_risk() -> Theorem:
    weight = function("weight", INT, REAL)
    h, c = (function(name, INT, INT, INT, BOOL) for name in ("h", "c"))

    def collide(j: Term, k: Term) -> Term:
        return same_image(partial(bit, j), partial(bit, k))

    def induced(j: Term, size: Term = assignments) -> Term:
        """The weight of all assignments that have the same image as the j-th."""
        return total(size, lambda k: ite(collide(j, k), weight(k), 0))

    def errs(j: Term) -> Term:
        """A conjunction of triples and its 3-CNF are one formula, read on y or on x."""
        y = image(partial(bit, j))
        return conjunction(h, y) != conjunction(c, y)

    def risk(weight: Callable[[Term], Term], size: Term) -> Term:
        return total(size, lambda j: ite(errs(j), weight(j), 0))

    only_itself = prove(
        collide(j, k) == (j == k),
        given=[below(j, assignments), below(k, assignments)],
        by=[injective(sigma=partial(bit, j), tau=partial(bit, k)), digits_determine(2, n, j, k)],
    )
    alone = induction(
        induced(j, size) == ite(j < size, weight(j), 0),
        on=size,
        given=[below(j, assignments), size <= assignments],
        by=[only_itself(k=size)],
    )
    so_far = induction(
        risk(induced, size) == risk(weight, size),
        on=size,
        given=size <= assignments,
        by=[alone(j=size, size=assignments)],
    )
    return prove(
        risk(induced, assignments) == risk(weight, assignments), by=[so_far(size=assignments)]
    )


@audit.claim(
    "triple-probabilities",
    "Of all 2ⁿ assignments, 7/8 satisfy y(u, v, w) if the three variables differ, 1/2 satisfy"
    " y(u, u, u), and all satisfy y(u, u, ¬u).",
    at="Slides on learning 3-term DNF by 3-CNF",
)
def triple_probabilities() -> list[Theorem]:
    u, v, w = integers("u v w")
    some_assignment = words_exist(2, n)

    def variable_of(literal: Term) -> Term:
        return ite(literal < n, literal, literal - n)

    def satisfied(*triple: Term) -> Assignment:
        return lambda number: image(partial(bit, number))(*triple)

    def share(fraction: Fraction, triple: list[Term], different: list[Term]) -> Theorem:
        places, falsifying = list(map(variable_of, different)), [each >= n for each in different]
        return prove(
            count(assignments, satisfied(*triple)) == fraction * assignments,
            given=[*(below(literal, 2 * n) for literal in different), distinct(places)],
            by=[
                some_assignment,
                bits_are_fair(n, places, falsifying),
                counts_add_up(assignments, satisfied(*triple), has_bits(places, falsifying)),
            ],
            example={"n": 3, "v": 1, "w": 2},
        )

    tautology = satisfied(u, u, ite(u < n, u + n, u - n))
    always = prove(
        count(assignments, tautology) == assignments,
        given=below(u, 2 * n),
        by=[some_assignment, sum_constant(assignments, lambda k: ite(tautology(k), 1, 0), 1)],
        example={"n": 1},
    )
    return [
        share(Fraction(7, 8), [u, v, w], [u, v, w]),
        share(Fraction(1, 2), [u, u, u], [u]),
        always,
    ]
