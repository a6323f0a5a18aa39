"""Half-spaces, their intersections, and balls, which are half-spaces on lifted points.

With the background moved to the origin, a part holds x when v·x + offset − curvature·‖x‖² > 0.
The curvature is positive for a ball and 0 otherwise. A finite sample leaves room around the
boundary, so open and closed half-spaces label it in the same ways, and a margin of 1 loses nothing.
"""

import math
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from checker.learning.classes import BALL, Parameters, join_parts, radius_squared
from checker.learning.learners.task import Task
from checker.logic.exact import Number, Rational, divide, exact

OFFSET, CURVATURE = -1, -2

Form: TypeAlias = Mapping[int, Number]
"""Sparse coefficients of the unknowns: one for each coordinate, `OFFSET` and `CURVATURE`."""
Plane: TypeAlias = Mapping[int, Rational]
"""Values of the unknowns, 0 where left out."""


def lifted(task: Task, entries: Mapping[int, Number]) -> Form:
    form = {index: value - task.sample.background for index, value in entries.items()}
    if task.hypotheses is BALL:
        form[CURVATURE] = -sum(value * value for value in form.values())
    return {**form, OFFSET: 1}


def offer_planes(task: Task, planes: Sequence[Plane]) -> None:
    parts = [(_ball if task.hypotheses is BALL else _halfspace)(task, plane) for plane in planes]
    if task.hypotheses.parts:
        coordinates = zip(*(own for own, _ in parts), strict=True)
        task.offer(map(join_parts, coordinates), join_parts([shared for _, shared in parts]))
    else:
        task.offer(*parts[0])


def _halfspace(task: Task, plane: Plane) -> tuple[list[Parameters], Parameters]:
    values = [plane.get(index, 0) for index in (*range(task.sample.dimension), OFFSET)]
    scale = math.lcm(*(value.denominator for value in values))
    divisor = math.gcd(*(int(value * scale) for value in values)) or 1
    *normal, offset = (int(value * scale) // divisor for value in values)
    return [{"w": w} for w in normal], {"threshold": task.sample.background * sum(normal) - offset}


def _ball(task: Task, plane: Plane) -> tuple[list[Parameters], Parameters]:
    sample, curvature = task.sample, plane[CURVATURE]
    shift = [divide(plane.get(index, 0), 2 * curvature) for index in range(sample.dimension)]
    squared = divide(plane.get(OFFSET, 0), curvature) + sum(x * x for x in shift)
    if squared < 0:
        # It holds no point, and neither does a ball of radius 0 that lies beyond them all.
        beyond = 1 + max((abs(x.entries.get(0, 0)) for x in task.rows), default=0)
        shift, squared = [beyond + 2 * abs(sample.background), *shift[1:]][: len(shift)], 0
    centre: list[Parameters] = [{"w": exact(x + sample.background)} for x in shift]
    return centre, {"reach": exact(squared - radius_squared(centre, {"reach": 0}))}


def inseparable(task: Task, rows: Sequence[int]) -> bool:
    """Whether elimination finds that these rows, each with the sign of its label, add up to 0 with
    no negative coefficient. Then no plane is right on them all (Farkas)."""
    vectors = [
        {unknown: x if label else -x for unknown, x in lifted(task, entries).items()}
        for entries, label, _ in map(task.rows.__getitem__, rows)
    ]
    if task.hypotheses is BALL:
        vectors.append({CURVATURE: 1})
    # Keys from the dimension up record which vectors a vector has become the sum of.
    record = task.sample.dimension
    pivots: list[tuple[int, Form]] = []
    for number, vector in enumerate(vectors):
        task.time_left()
        vector[record + number] = 1
        for pivot, other in pivots:
            if (factor := vector.get(pivot, 0)) != 0:
                for key, value in other.items():
                    vector[key] = vector.get(key, 0) - factor * value
        vector = {key: value for key, value in vector.items() if value != 0}
        if (pivot := min(vector)) >= record:
            return all(coefficient > 0 for coefficient in vector.values())
        inverse = divide(1, vector[pivot])
        pivots.append((pivot, {key: value * inverse for key, value in vector.items()}))
    return False
