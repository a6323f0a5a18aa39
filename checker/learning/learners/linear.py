"""Half-spaces, their intersections, and balls, which are half-spaces on lifted points.

With the background moved to the origin, a part holds x when v·x + offset − curvature·‖x‖² > 0.
The curvature is positive for a ball and 0 otherwise. A finite sample leaves room around the
boundary, so open and closed half-spaces label it in the same ways, and a margin of 1 loses nothing.
"""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import TypeAlias

from checker.learning.classes import BALL, Parameters, join_parts, radius_squared
from checker.learning.learners.cores import maximise
from checker.learning.learners.smt import SmtOracle, selector
from checker.learning.learners.task import Task
from checker.logic.exact import Number, Rational, Surd, divide, exact, sqrt

OFFSET, CURVATURE = -1, -2

Form: TypeAlias = Mapping[int, Number]
"""Sparse coefficients of the unknowns: one for each coordinate, `OFFSET` and `CURVATURE`."""
Plane: TypeAlias = Mapping[int, Rational]
"""Values of the unknowns, 0 where left out."""

_ROOT_BITS = 40


def learn(task: Task) -> None:
    count = len(task.hypotheses.parts) or 1
    task.method = "linear programming"
    offer_planes(task, [{CURVATURE: 1, OFFSET: -1}] * count)
    forms = [lifted(task, row.entries) for row in task.rows]
    if not task.done:
        task.method = "linear arithmetic in z3"
        maximise(LinearOracle(task, forms, count))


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


class LinearOracle(SmtOracle):
    """An unknown times √r is one more unknown, held between rational multiples of the first.
    That keeps the query linear and every core true, though a model may then be no solution."""

    def __init__(self, task: Task, forms: Sequence[Form], count: int) -> None:
        self.count = count
        self.unknowns: dict[tuple[int, int, int], str] = {}
        lines = []
        outsiders = 0
        for index, (form, row) in enumerate(zip(forms, task.rows, strict=True)):
            task.time_left()
            if row.label:
                right = "and true", *(f"(>= {self._sum(p, form)} 1)" for p in range(count))
            else:
                # The parts can be put in the order of the first point that each is chosen for.
                outsiders = min(outsiders + 1, count)
                right = "or false", *(f"(<= {self._sum(p, form)} (- 1))" for p in range(outsiders))
            name = selector(index + 1)
            lines.append(f"(declare-const {name} Bool)(assert (=> {name} ({' '.join(right)})))")
        if task.hypotheses is BALL:
            lines.append(f"(assert (>= {self._unknown(0, CURVATURE)} 1))")
            if not task.sample.dimension:
                lines.append(f"(assert (>= {self._unknown(0, OFFSET)} 0))")
        lines += [self._bracket(*key) for key in list(self.unknowns) if key[2] != 1]
        declared = [f"(declare-const {name} Real)" for name in self.unknowns.values()]
        super().__init__(task, "\n".join(declared + lines))

    def offer(self) -> None:
        model = self.solver.model()
        values = {name.name(): model[name] for name in model.decls() if name.name()[0] == "v"}
        planes: list[dict[int, Rational]] = [{} for _ in range(self.count)]
        for (part, index, radicand), name in self.unknowns.items():
            if radicand == 1 and name in values:
                planes[part][index] = Fraction(values[name].as_string())
        offer_planes(self.task, planes)

    def _unknown(self, part: int, index: int, radicand: int = 1) -> str:
        return self.unknowns.setdefault((part, index, radicand), f"v{len(self.unknowns)}")

    def _sum(self, part: int, form: Form) -> str:
        products = [
            f"(* {_numeral(coefficient)} {self._unknown(part, index, radicand)})"
            for index, value in form.items()
            for radicand, coefficient in (value.parts if isinstance(value, Surd) else [(1, value)])
        ]
        return f"(+ 0 {' '.join(products)})"

    def _bracket(self, part: int, index: int, radicand: int) -> str:
        root = sqrt(radicand)
        ends = root.enclosure(_ROOT_BITS) if isinstance(root, Surd) else (root, root)
        low, high = (f"(* {_numeral(end)} {self._unknown(part, index)})" for end in ends)
        product = self._unknown(part, index, radicand)
        return f"(assert (or (<= {low} {product} {high}) (<= {high} {product} {low})))"


def _numeral(value: Rational) -> str:
    size = f"(/ {abs(value.numerator)} {value.denominator})"
    return f"(- {size})" if value < 0 else size
