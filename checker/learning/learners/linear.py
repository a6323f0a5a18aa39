"""Learns half-spaces, their intersections, and balls. `planes` has the geometry."""

from collections.abc import Sequence
from fractions import Fraction

from checker.learning.classes import BALL
from checker.learning.learners.cores import maximise
from checker.learning.learners.plane_guesses import FloatSample
from checker.learning.learners.planes import (
    CURVATURE,
    OFFSET,
    Form,
    inseparable,
    lifted,
    offer_planes,
)
from checker.learning.learners.smt import SmtOracle, selector
from checker.learning.learners.task import Task
from checker.logic.exact import Rational, Surd, sqrt

_ROOT_BITS = 8  # longer numbers slow z3 down far more than they save refinements


def learn(task: Task) -> None:
    count = len(task.hypotheses.parts) or 1
    task.method = "linear programming"
    offer_planes(task, [{CURVATURE: 1, OFFSET: -1}] * count)
    if task.done:
        return
    forms = [lifted(task, row.entries) for row in task.rows]
    floats = FloatSample(task, forms)
    conflict = floats.separate(range(len(forms)))
    if count == 1 and task.consistency_only and inseparable(task, conflict):
        task.prove_inconsistent()
    if task.done:
        return
    task.method = "linear arithmetic in z3"
    maximise(LinearOracle(task, forms, floats), floats.guesses())


class LinearOracle(SmtOracle):
    """An unknown times √r is one more unknown, held between rational multiples of the first.
    That keeps the query linear and every core true, though a model may then be no solution."""

    def __init__(self, task: Task, forms: Sequence[Form], floats: FloatSample) -> None:
        self.floats = floats
        self.count = count = len(task.hypotheses.parts) or 1
        self.unknowns: dict[tuple[int, int, int], str] = {}
        lines = []
        outsiders = 0
        for index, form in enumerate(forms):
            task.time_left()
            if task.rows[index].label:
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
        brackets = [self._bracket(*key) for key in list(self.unknowns) if key[2] != 1]
        self.relaxed = bool(brackets)
        declared = [f"(declare-const {name} Real)" for name in self.unknowns.values()]
        super().__init__(task, "\n".join(declared + lines + brackets), linear=True)

    def offer(self) -> None:
        values = self.model()
        planes: list[dict[int, Rational]] = [{} for _ in range(self.count)]
        for (part, index, radicand), name in self.unknowns.items():
            if radicand == 1 and name in values:
                planes[part][index] = Fraction(values[name].as_string())
        offer_planes(self.task, planes)

    def refine(self) -> bool:
        if not self.relaxed or self.count > 1:
            return False
        conflict = self.floats.separate(self.chosen_rows())
        if proved := inseparable(self.task, conflict):
            self.add([-(index + 1) for index in conflict])
        return proved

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
