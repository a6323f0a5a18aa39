"""Section 4: under the uniform distribution, the long terms of a DNF hardly matter.

The points of {0, 1}ᵈ are the numbers below 2ᵈ, written in binary.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

from checker import (
    BOOL,
    INT,
    MONOMIAL,
    SymbolicHypothesis,
    Term,
    Theorem,
    algebra,
    any_of,
    bit,
    bit_of_half,
    booleans,
    count,
    every,
    fold,
    forall,
    function,
    implies,
    induction,
    instance_of,
    integers,
    ite,
    number,
    prove,
    reals,
    some,
    unfold,
    words,
    words_exist,
)

from ..standard.probability import chance_monotone, uniform_union_bound
from .handout import audit, d

s, t, i, n, point = integers("s t i n point")
epsilon, share = reals("epsilon share")
needs = {name: function(name, INT, INT, BOOL) for name in MONOMIAL.coordinate}
"""Whether the t-th term has the i-th variable plain, and whether it has it negated."""
cube = words(2, d)


def satisfies(t: Term, point: Term, dimension: Term = d) -> Term:
    term = SymbolicHypothesis(MONOMIAL, dimension, lambda i: {k: f(t, i) for k, f in needs.items()})
    return term.contains(lambda i: ite(bit(point, dimension - 1 - i), 1, 0))


def mentions(t: Term, i: Term) -> Term:
    return any_of(each(t, i) for each in needs.values())


def length(t: Term) -> Term:
    return fold(d, 0, lambda i, before: before + ite(mentions(t, i), 1, 0))


def is_long(t: Term) -> Term:
    """Its length is above log₂(s/ε)."""
    return epsilon * words(2, length(t)) > s


holds = partial(satisfies, t)
holding = count(cube, holds)


def one_more_variable() -> Theorem:
    """A point of {0, 1}ᵈ extends in two ways, and a literal on the new variable rules out one."""
    extensions = []
    for last in (0, 1):
        longer = 2 * point + last
        same = prove(
            bit(longer, d - i) == ite(i < d, bit(point, d - 1 - i), number(last) == 1),
            given=mentions(t, i),
            by=[bit_of_half(longer, d - i)],
        )
        against = needs["needs_zero" if last else "needs_one"](t, d)
        extensions.append(
            prove(
                implies(satisfies(t, longer, d + 1), satisfies(t, point) & ~against),
                given=d >= 0,
                by=[same.for_all(i)],
            )
        )
    whole, half = function("whole", INT, BOOL), function("half", INT, BOOL)
    (one_way,) = booleans("one_way")

    def paired(k: Term) -> Term:
        even, odd = whole(2 * k), whole(2 * k + 1)
        return ite(half(k), ~(even & odd & one_way), ~even & ~odd)

    in_pairs = induction(
        count(2 * n, whole) <= ite(one_way, count(n, half), 2 * count(n, half)),
        on=n,
        given=[d >= 0, forall(INT, lambda k: implies(d >= 0, paired(k)))],
        by=[unfold(count(2 * n + 1, whole))],
    )
    longer_holds = partial(satisfies, t, dimension=d + 1)
    actual = {"n": cube, "whole": longer_holds, "half": holds, "one_way": mentions(t, d)}
    pair = prove(instance_of(paired(point), actual), given=d >= 0, by=extensions)
    return prove(
        count(2 * cube, longer_holds) <= ite(mentions(t, d), holding, 2 * holding),
        given=d >= 0,
        by=[pair.for_all(point), in_pairs(**actual)],
    )


@audit.claim(
    "long-terms.one-term",
    "A term on k variables holds on at most a share 2⁻ᵏ of {0, 1}ᵈ.",
    at="Section 4",
)
def one_term() -> Theorem:
    at_most = fold(d, 1, lambda i, before: ite(mentions(t, i), before, 2 * before))
    counted = induction(
        holding <= at_most,
        on=d,
        given=d >= 0,
        by=[one_more_variable(), unfold(holding), unfold(count(cube - 1, holds))],
    )
    natural = induction(length(t) >= 0, on=d)
    rarity = words(2, length(t))
    balanced = induction(
        (at_most * rarity == cube) & (rarity >= 1),
        on=d,
        by=[natural, unfold(rarity), unfold(words(2, length(t) + 1))],
    )
    return algebra(holding * rarity <= cube, given=d >= 0, by=[counted, balanced])


def changed(long: Callable[[Term], Term], meets: Callable[[Term, Term], Term], size: Term) -> Term:
    """At how many points the disjunction of the s terms differs from that of the short ones."""
    return count(size, partial(differs, long, meets))


def differs(long: Callable[[Term], Term], meets: Callable[[Term, Term], Term], point: Term) -> Term:
    return some(s, lambda t: meets(t, point)) != some(s, lambda t: ~long(t) & meets(t, point))


def dropping_rare_terms() -> Theorem:
    """The union bound, for any s properties of n points."""
    long, meets = function("long", INT, BOOL), function("meets", INT, INT, BOOL)

    def bad(t: Term, point: Term) -> Term:
        return long(t) & meets(t, point)

    def any_bad(point: Term) -> Term:
        return some(s, lambda t: bad(t, point))

    met = count(n, partial(meets, t))
    only_long = induction(count(n, partial(bad, t)) == ite(long(t), met, 0), on=n)
    rare = every(s, lambda t: implies(long(t), count(n, partial(meets, t)) <= share))
    counting = {"outcomes": n, "mass": lambda _: 1}
    return prove(
        changed(long, meets, n) <= s * share,
        given=[s >= 0, share >= 0, rare],
        by=[
            only_long.for_all(t),
            uniform_union_bound(**counting, k=s, p=share, bad=bad),
            chance_monotone(**counting, first=partial(differs, long, meets), second=any_bad),
        ],
    )


@audit.claim(
    "long-terms",
    "Dropping the terms on more than log₂(s/ε) variables from a DNF of s terms changes it on at"
    " most a share ε of {0, 1}ᵈ. The text writes d for s, which it takes to be poly(d).",
    at="Section 4",
)
def long_terms() -> Theorem:
    setting = [d >= 0, s >= 1, epsilon > 0, s * share == epsilon * cube]
    rare = algebra(
        (share >= 0) & implies(is_long(t), holding <= share),
        given=setting,
        by=[one_term, words_exist(2, d), words_exist(2, length(t))],
    )
    return prove(
        changed(is_long, satisfies, cube) <= epsilon * cube,
        given=setting,
        by=[
            rare.for_all(t),
            rare(t=0),
            dropping_rare_terms()(n=cube, long=is_long, meets=satisfies),
        ],
        example={"d": 2, "s": 1, "epsilon": Fraction(1, 2), "share": 2},
    )
