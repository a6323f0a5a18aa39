"""Finds the certificates that theories/Cones.v checks. Nothing here is trusted.

A half-space or a ball holds the examples above some height, and heights are linear in its
parameters. If a positive example is nowhere above a negative one in a cone of parameters, one of
the two is wrong there. A flow through such pairs bounds the agreement, and a cone in which the
flow is too small is cut in two. Once a cone orders all examples, the bound is exact.
"""

import itertools
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias

from checker.errors import InputError
from checker.learning.examples import Example
from checker.logic.exact import Rational
from checker.reports.coq.flow import Flow, augment
from checker.reports.coq.syntax import rational

MAX_CONES = 20_000
MAX_CONES_TIMES_EXAMPLES = 2_000_000
MAX_DEPTH = 200

Column: TypeAlias = Sequence[int]
"""The height of each example under one generator of a cone."""


@dataclass
class Cone:
    flow: Flow
    """What each pair loses here, beyond what it loses in the enclosing cones."""
    cut: str = ""
    """The arguments i j a b of `Cut` in Cones.v, if the flow is too small."""
    halves: Sequence["Cone"] = ()


class Certifier:
    """For one gadget. It works on heights and weights that are scaled to integers."""

    def __init__(self, examples: Sequence[Example], curvature: int) -> None:
        self.examples, self.curvature = examples, curvature
        self.weights, self.weight_scale = _integers([example.weight for example in examples])
        self.positives = [i for i, example in enumerate(examples) if example.label]
        self.negatives = [i for i, example in enumerate(examples) if not example.label]
        self.cones = 0
        self.max_cones = min(MAX_CONES, MAX_CONES_TIMES_EXAMPLES // len(examples))

    def certificate(self, truths: Sequence[bool], bound: Rational) -> str:
        """A Coq term which shows `bound` for the hypotheses that map back to these truth values."""
        rows = [
            [
                -self.curvature * sum(x * x for x in example.point),
                *(x if true else -x for true, x in zip(truths, example.point, strict=True)),
            ]
            for example in self.examples
        ]
        heights, _ = _integers([height for row in rows for height in row])
        columns = [heights[k :: len(truths) + 1] for k in range(len(truths) + 1)]
        needed = math.ceil(sum(self.weights) - bound * self.weight_scale)
        return "".join(self._written(self._cone(columns, Counter(), needed, None, 0)))

    def _cone(
        self,
        columns: Sequence[Column],
        inherited: Flow,
        needed: int,
        pair: tuple[int, int] | None,
        depth: int,
    ) -> Cone:
        self.cones += 1
        if self.cones > self.max_cones or depth > MAX_DEPTH:
            raise InputError(
                f"its certificate needs more than {self.max_cones} cones or {MAX_DEPTH} nested"
                " cuts. Use fewer examples or fresh variables."
            )
        flow = +inherited
        reached = augment(flow, self._partners(columns), self.weights, needed)
        if reached is None:
            return Cone(+flow)
        shapes = _normalised(columns)
        # Staying with a pair until the cone orders it is what makes the search end.
        if pair is None or not _edges(columns, pair):
            pair = self._worst_pair(shapes, reached)
        i, j = max(_edges(columns, pair), key=lambda ends: _distance(*(shapes[k] for k in ends)))
        positive, negative = pair
        a = columns[j][positive] - columns[j][negative]
        b = columns[i][negative] - columns[i][positive]
        mixed = [a * x + b * y for x, y in zip(columns[i], columns[j], strict=True)]
        divisor = math.gcd(*mixed) or 1
        middle = [height // divisor for height in mixed]
        cut = f"{i} {j} {rational(Fraction(a, divisor))} {rational(Fraction(b, divisor))}"
        halves = tuple(
            self._cone([*columns[:k], middle, *columns[k + 1 :]], flow, needed, pair, depth + 1)
            for k in (i, j)
        )
        common = flow & halves[0].flow & halves[1].flow
        for half in halves:
            half.flow -= common
        return Cone(common, cut, halves)

    def _partners(self, columns: Sequence[Column]) -> dict[int, list[int]]:
        partners = dict.fromkeys(self.positives, self.negatives)
        for column in columns:
            partners = {
                p: [q for q in negatives if column[p] <= column[q]]
                for p, negatives in partners.items()
            }
        return partners

    def _worst_pair(self, shapes: Sequence[Column], reached: set[int]) -> tuple[int, int]:
        """Of the examples that the flow lets be right, the two that the centre gets most wrong."""
        centre = [sum(heights) for heights in zip(*shapes, strict=True)]
        positive = min(
            (p for p in self.positives if p in reached), key=centre.__getitem__, default=None
        )
        negative = max(
            (q for q in self.negatives if q not in reached), key=centre.__getitem__, default=None
        )
        if positive is None or negative is None or centre[positive] > centre[negative]:
            raise InputError("some hypothesis agrees with more than its upper values allow.")
        return positive, negative

    def _written(self, cone: Cone) -> Iterator[str]:
        for (positive, negative), amount in cone.flow.items():
            yield f"(Pair {positive} {negative} {rational(Fraction(amount, self.weight_scale))} "
        if cone.cut:
            yield f"(Cut {cone.cut}"
            for half in cone.halves:
                yield " "
                yield from self._written(half)
            yield ")"
        else:
            yield "Done"
        yield ")" * len(cone.flow)


def _integers(numbers: Sequence[Rational]) -> tuple[list[int], int]:
    """The numbers times their common denominator, and that denominator."""
    scale = math.lcm(*(number.denominator for number in numbers))
    return [int(number * scale) for number in numbers], scale


def _edges(columns: Sequence[Column], pair: tuple[int, int]) -> list[tuple[int, int]]:
    """The edges of the cone from where the pair is in the wrong order to where it is not."""
    positive, negative = pair
    wrong = (k for k, column in enumerate(columns) if column[positive] < column[negative])
    right = (k for k, column in enumerate(columns) if column[positive] > column[negative])
    return list(itertools.product(wrong, right))


def _normalised(columns: Sequence[Column]) -> list[Column]:
    """The same orders, shifted to mean 0 and stretched to about one length."""
    totals = map(sum, columns)
    centred = [[len(c) * x - total for x in c] for c, total in zip(columns, totals, strict=True)]
    lengths = [math.isqrt(sum(x * x for x in column)) or 1 for column in centred]
    common = 64 * max(lengths)
    return [[common // length * x for x in c] for c, length in zip(centred, lengths, strict=True)]


def _distance(first: Column, second: Column) -> int:
    return sum((x - y) ** 2 for x, y in zip(first, second, strict=True))
