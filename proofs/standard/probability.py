"""The union bound, for any finite space and so for finitely many events of any distribution."""

from checker import (
    BOOL,
    INT,
    REAL,
    Space,
    Term,
    Theorem,
    every,
    function,
    implies,
    induction,
    integers,
    prove,
    some,
    sum_at_most,
    sum_constant,
    total,
)

from .facts import audit, p

outcomes, k = integers("outcomes k")
space = Space(outcomes, function("mass", INT, REAL))
chance = space.chance
event, first, second = (function(name, INT, BOOL) for name in ("event", "first", "second"))
bad = function("bad", INT, INT, BOOL)
"""Whether the i-th event holds at an outcome."""


def any_bad(outcome: Term) -> Term:
    return some(k, lambda i: bad(i, outcome))


def chance_of_bad(i: Term) -> Term:
    return chance(lambda outcome: bad(i, outcome))


@audit.claim("complement", "The probabilities of an event and its opposite add up to the whole.")
def complement() -> Theorem:
    both = chance(event) + chance(lambda outcome: ~event(outcome))
    return induction(both == total(outcomes, space.mass), on=outcomes)


@audit.claim("chance-monotone", "An event is at most as likely as one that it implies.")
def chance_monotone() -> Theorem:
    return induction(
        (chance(first) >= 0) & (chance(first) <= chance(second)),
        on=outcomes,
        given=[space.nonnegative, every(outcomes, lambda o: implies(first(o), second(o)))],
    )


@audit.claim("either", "An event that implies one of two others has at most their two chances.")
def either() -> Theorem:
    covered = every(outcomes, lambda o: implies(event(o), first(o) | second(o)))
    return induction(
        chance(event) <= chance(first) + chance(second),
        on=outcomes,
        given=[space.nonnegative, covered],
    )


@audit.claim("union-bound", "One of k events happens with at most the sum of their probabilities.")
def union_bound() -> Theorem:
    none = induction(chance(any_bad) == 0, on=outcomes, given=k <= 0)
    one_more = either(
        event=lambda o: some(k + 1, lambda i: bad(i, o)), first=any_bad, second=lambda o: bad(k, o)
    )
    return induction(
        chance(any_bad) <= total(k, chance_of_bad),
        on=k,
        given=space.nonnegative,
        by=[none, one_more],
    )


@audit.claim("union-bound.uniform", "If each has probability at most p, that is at most kp.")
def uniform_union_bound() -> Theorem:
    return prove(
        chance(any_bad) <= k * p,
        given=[space.nonnegative, k >= 0, every(k, lambda i: chance_of_bad(i) <= p)],
        by=[
            union_bound,
            sum_at_most(k, chance_of_bad, lambda _: p),
            sum_constant(k, lambda _: p, p),
        ],
    )
