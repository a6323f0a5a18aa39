"""Theorems 14 and 15: how many examples the VC dimension makes enough, and necessary."""

from fractions import Fraction

from checker import (
    INT,
    REAL,
    Space,
    Term,
    Theorem,
    algebra,
    every,
    function,
    integers,
    prove,
    reals,
)

from ..standard.probability import two_cases
from .slides import audit

audit.assume(
    "theorem-14",
    "For a class of VC dimension d ≥ 1, (4/ε)(d·lg(12/ε) + lg(2/δ)) examples make every consistent"
    " hypothesis ε-accurate with probability at least 1 − δ. The slides give no proof.",
    at="Theorem 14",
)

d, m, outcomes = integers("d m outcomes")
epsilon, light = reals("epsilon light")
"""`light` is the probability of each of the d − 1 points of X′."""
setting = [d >= 2, epsilon > 0, epsilon < Fraction(1, 16), light * (d - 1) == 16 * epsilon]
EXAMPLE = {"d": 2, "epsilon": Fraction(1, 17), "light": Fraction(16, 17)}
ONE_SAMPLE = {**EXAMPLE, "outcomes": 1, "mass": 1, "unseen": 1, "risk": Fraction(8, 17)}
mean = light * (d - 1) * m
"""μ: how many of m examples are expected to lie in X′."""


@audit.claim(
    "theorem-15.distribution",
    "For d ≥ 2 and 0 < ε < 1/16, the weights 1 − 16ε on one point and 16ε/(d − 1) on each of the"
    " others are a distribution.",
    at="Theorem 15, proof",
)
def distribution() -> Theorem:
    heavy = 1 - 16 * epsilon
    return algebra(
        (heavy > 0) & (light > 0) & (heavy + light * (d - 1) == 1), given=setting, example=EXAMPLE
    )


@audit.erratum(
    "theorem-15.ceiling",
    "Of m = ⌈(d − 1)/(64ε)⌉ examples, μ = (d − 1)/4 are expected to lie in X′.",
    at="Theorem 15, proof",
    stands="Theorem 15 stands: ruling out up to (d − 1)/(64ε) examples needs m rounded down.",
    explain=lambda at: (
        f"With d = {at['d']} and ε = {at['epsilon']}, m is {at['m']}, so μ is"
        f" {16 * at['epsilon'] * at['m']} and not {Fraction(at['d'] - 1, 4)}."
    ),
)
def ceiling() -> Theorem:
    rounded_up = [64 * epsilon * (m - 1) < d - 1, d - 1 <= 64 * epsilon * m]
    return prove(mean == (d - 1) / 4, given=[*setting, *rounded_up], example={**EXAMPLE, "m": 1})


few_examples = 64 * epsilon * m <= d - 1


@audit.repair(
    ceiling, "With m rounded down, or any smaller m, μ ≤ (d − 1)/4, which is all that is used."
)
def floor() -> Theorem:
    return algebra(mean <= (d - 1) / 4, given=[*setting, few_examples], example=EXAMPLE)


samples = Space(outcomes, function("mass", INT, REAL))
hits, risk = function("hits", INT, REAL), function("risk", INT, REAL)
"""For each sample, how many of its examples lie in X′, and the risk on X′ of what is learned."""
(unseen,) = reals("unseen")


def bad(sample: Term) -> Term:
    return hits(sample) < (d - 1) / 2


def fails(sample: Term) -> Term:
    return risk(sample) > epsilon


counted = [samples.is_distribution, every(outcomes, lambda sample: hits(sample) >= 0)]


@audit.claim(
    "theorem-15.markov",
    "If at most (d − 1)/4 examples are expected in X′, then fewer than (d − 1)/2 lie there with"
    " probability at least 1/2.",
    at="Theorem 15, inequality (1)",
)
def markov() -> Theorem:
    split = two_cases(c=-1, value=hits, event=bad, a=0, b=(1 - d) / 2)
    few = [d >= 2, samples.mean(hits) <= (d - 1) / 4]
    chance = samples.chance(bad)
    cases = prove(samples.mean(hits) >= (d - 1) / 2 * (1 - chance), given=counted, by=[split])
    return algebra(chance >= Fraction(1, 2), given=[*few, *counted], by=[cases], example=ONE_SAMPLE)


guessed = unseen * light / 2
"""The expected risk on X′ when `unseen` of its points are each labelled by a coin toss."""


@audit.claim(
    "theorem-15.four-epsilon",
    "Guessing the labels of more than (d − 1)/2 points of X′ costs more than 4ε on average.",
    at="Theorem 15, inequality (2)",
)
def four_epsilon() -> Theorem:
    return algebra(
        guessed > 4 * epsilon, given=[*setting, unseen > (d - 1) / 2], example=ONE_SAMPLE
    )


@audit.claim(
    "theorem-15.two-epsilon",
    "More than 4ε on an event of probability at least 1/2 adds more than 2ε to a mean.",
    at="Theorem 15, proof",
)
def two_epsilon() -> Theorem:
    cost, chance = reals("cost chance")
    return prove(
        cost * chance > 2 * epsilon,
        given=[epsilon > 0, cost > 4 * epsilon, chance >= Fraction(1, 2)],
        example={**EXAMPLE, "cost": 1, "chance": 1},
    )


capped = every(outcomes, lambda sample: risk(sample) <= 16 * epsilon)


@audit.claim(
    "theorem-15.one-fifteenth",
    "A risk that is never above 16ε and has a mean above 2ε exceeds ε with probability above 1/15.",
    at="Theorem 15, end of the proof",
)
def one_fifteenth() -> Theorem:
    split = two_cases(c=1, value=risk, event=fails, a=16 * epsilon, b=epsilon)
    cases = prove(
        samples.mean(risk) <= 15 * epsilon * samples.chance(fails) + epsilon,
        given=[samples.is_distribution, capped],
        by=[split],
    )
    return algebra(
        samples.chance(fails) > Fraction(1, 15),
        given=[epsilon > 0, samples.is_distribution, capped, samples.mean(risk) > 2 * epsilon],
        by=[cases],
        example=ONE_SAMPLE,
    )


@audit.claim(
    "theorem-15",
    "For d ≥ 2, ε < 1/16 and at most (d − 1)/(64ε) examples, the risk exceeds ε with probability"
    " above 1/15. Only the calculation is checked: it supposes the mean μ, the cap 16ε, and a"
    " target on whose unseen points the learner does no better than guessing.",
    at="Theorem 15",
)
def theorem_15() -> Theorem:
    chance = samples.chance(bad)
    guessing = [unseen > (d - 1) / 2, samples.mean(risk) >= guessed * chance]
    return prove(
        samples.chance(fails) > Fraction(1, 15),
        given=[*setting, few_examples, *counted, samples.mean(hits) == mean, *guessing, capped],
        by=[floor, markov, four_epsilon, two_epsilon(cost=guessed, chance=chance), one_fifteenth],
        example=ONE_SAMPLE,
    )
