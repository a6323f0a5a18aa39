"""Theorems 1 and 2 and Corollary 3: averaged over all targets, every learner is a coin toss.

With the sample fixed, a target is a pair of numbers. The bits of one label the training points,
and those of the other label the unseen points. A learner is told only the first.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

from checker import (
    BOOL,
    INT,
    Term,
    Theorem,
    below,
    bit,
    bits_are_fair,
    count,
    every,
    function,
    has_bits,
    implies,
    induction,
    integers,
    prove,
    some,
    sum_constant,
    total,
    unfold,
    words,
    words_exist,
)

from .slides import audit

seen, unseen, training, rest, targets, x = integers("seen unseen training rest targets x")
learner, rival = (function(name, INT, INT, BOOL) for name in ("learner", "rival"))
"""The label that is predicted, from the training labels, for an unseen point."""

labellings = words(2, unseen)
sizes = [seen >= 0, unseen >= 1]
EXAMPLE = {"seen": 1, "unseen": 2, "learner": True}


def right(
    predicts: Callable[[Term, Term], Term], training: Term, rest: Term, points: Term = unseen
) -> Term:
    """How many unseen points are predicted correctly: the accuracy times their number."""
    return count(points, lambda x: predicts(training, x) == bit(rest, x))


@audit.claim(
    "no-free-lunch.fixed-labels",
    "Over the targets that share their training labels, a learner is right on half of the unseen"
    " points on average.",
    at="Theorem 1, proof sketch",
)
def fixed_labels() -> Theorem:
    def over_targets(points: Term, targets: Term = labellings) -> Term:
        return total(targets, lambda rest: right(learner, training, rest, points))

    guessed = has_bits([x], [learner(training, x)])
    before, after = over_targets(x, targets), over_targets(x + 1, targets)
    one_more_point = induction(
        (after == before + count(targets, guessed)) & implies(x == 0, before == 0),
        on=targets,
        given=x >= 0,
        by=[unfold(right(learner, training, targets, points)) for points in (x, x + 1)],
    )
    first_points = induction(
        2 * over_targets(x) == x * labellings,
        on=x,
        given=[x >= 0, x <= unseen],
        by=[one_more_point(targets=labellings), bits_are_fair(unseen, [x], [learner(training, x)])],
    )
    return prove(
        over_targets(unseen) == unseen * labellings / 2,
        given=unseen >= 0,
        by=[first_points(x=unseen)],
        example=EXAMPLE,
    )


@audit.claim(
    "no-free-lunch",
    "For any fixed sample and any deterministic learner, the accuracy on the points outside the"
    " sample, averaged over all Boolean functions, is 1/2.",
    at="Theorems 1 and 2",
)
def no_free_lunch() -> Theorem:
    def with_labels(training: Term) -> Term:
        return total(labellings, lambda rest: right(learner, training, rest))

    samples = words(2, seen)
    return prove(
        total(samples, with_labels) == samples * labellings * unseen * Fraction(1, 2),
        given=sizes,
        by=[
            fixed_labels.for_all(training),
            sum_constant(samples, with_labels, unseen * labellings / 2),
            words_exist(2, seen),
        ],
        example=EXAMPLE,
    )


@audit.claim(
    "corollary-3",
    "If one learner is more accurate than another off the sample on some target, then it is less"
    " accurate on another target, and even on one with the same training labels.",
    at="Corollary 3",
)
def corollary_3() -> Theorem:
    ours, theirs = (partial(right, predicts, training) for predicts in (learner, rival))
    ahead = below(rest, targets) & (ours(rest) > theirs(rest))
    never_behind = induction(
        (total(targets, ours) >= total(targets, theirs))
        & implies(ahead, total(targets, ours) > total(targets, theirs)),
        on=targets,
        given=every(targets, lambda other: ours(other) >= theirs(other)),
    )
    return prove(
        some(labellings, lambda other: ours(other) < theirs(other)),
        given=[*sizes, below(rest, labellings), ours(rest) > theirs(rest)],
        by=[never_behind(targets=labellings), fixed_labels, fixed_labels(learner=rival)],
        example={**EXAMPLE, "rest": 3},
    )
