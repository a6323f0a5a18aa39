"""The shapes that are drawn hold the same points as the exact hypotheses."""

import math
import random
from fractions import Fraction

import pytest
from matplotlib.path import Path

from checker import Example, sqrt
from checker.learning.classes import BALL, HALFSPACE, OPEN_HALFSPACE, RECTANGLE
from checker.learning.hypotheses import Hypothesis
from checker.reports.plane import Disc, plane_of, region_of


def holds(region, point):
    if isinstance(region, Disc):
        return math.dist(region.centre, point) <= region.radius
    return len(region.corners) > 2 and Path(region.corners).contains_point(point)


@pytest.mark.parametrize("dimension", [1, 2, 4])
@pytest.mark.parametrize("kind", [BALL, HALFSPACE, OPEN_HALFSPACE, RECTANGLE], ids=lambda k: k.name)
def test_a_region_holds_what_its_hypothesis_holds(kind, dimension):
    rng, seen = random.Random(dimension), set()
    for _ in range(150):
        coordinates = [
            {key: rng.randint(-2, 2) for key in kind.coordinate} for _ in range(dimension)
        ]
        if kind is RECTANGLE:
            coordinates = [{"low": own["low"] - 1, "high": own["high"] + 1} for own in coordinates]
        hypothesis = Hypothesis(kind, coordinates, {key: rng.randint(-2, 2) for key in kind.shared})
        # Prime denominators keep the points off every boundary.
        points = [
            [Fraction(2 * rng.randint(-900, 900) + 1, prime) for prime in (1811, 1823)] + [0, 0]
            for _ in range(8)
        ]
        plane = plane_of([Example(point[:dimension], 1) for point in points])
        region = region_of(hypothesis, plane)
        for spot, (example, *_) in plane.spots.items():
            seen.add(inside := hypothesis.contains(example.point))
            assert holds(region, spot) == inside, (str(hypothesis), example)
    assert seen == {True, False}


@pytest.mark.parametrize(
    "points", [[(10**400, 0)], [(1, 0), (1 + Fraction(1, 10**30), 0)], [(1, 1, 1)], []]
)
def test_points_that_floats_would_misplace_have_no_plane(points):
    assert plane_of([Example(point, 1) for point in points]) is None


def test_a_ball_too_large_to_draw_has_no_region():
    plane = plane_of([Example((0, 0), 1), Example((1, 1), 0)])
    assert region_of(Hypothesis(BALL, [{"w": 10**6}, {"w": 0}], {"reach": 0}), plane) is None


def test_marks_and_ticks_are_exact():
    plane = plane_of([Example((-sqrt(2), 0), 1, 3), Example((-sqrt(2), 0), 0), Example((1, 0), 0)])
    both, single = plane.spots.values()
    assert (plane.sign(both), plane.weights(both)) == ("±", "×3, 1")
    assert (plane.sign(single), plane.weights(single)) == ("−", "")
    assert [text for _, text in plane.ticks(0, 4)] == ["−√2", "1"]
