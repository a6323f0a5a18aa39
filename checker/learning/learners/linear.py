"""Learns half-spaces, their intersections, and balls. `planes` has the geometry.

A SAT solver picks the rows that each part is to get right. A linear program then finds a plane for
them, or a few of them that have none. Once exact arithmetic confirms that, it becomes a clause.
"""

import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from checker.learning.classes import BALL
from checker.learning.learners.cores import maximise
from checker.learning.learners.oracles import SatOracle
from checker.learning.learners.plane_guesses import FloatSample
from checker.learning.learners.planes import CURVATURE, OFFSET, inseparable, offer_planes
from checker.learning.learners.task import Task


class _Imprecise(Exception):
    """Floating point suggested something that is not so."""


def learn(task: Task) -> None:
    """Leaves the task undone if its numbers are too delicate for floating point."""
    task.method = "linear programming"
    offer_planes(task, [{CURVATURE: 1, OFFSET: -1}] * (len(task.hypotheses.parts) or 1))
    if task.hypotheses is BALL and not task.sample.dimension:
        task.prove(task.errors)  # every ball holds the only point there is
    if task.done:
        return
    floats = FloatSample(task)
    plane, conflict = floats.separate(np.ones(len(task.rows), dtype=bool))
    if plane is not None:
        floats.offer(np.tile(plane, (floats.count, 1)))
    elif floats.count == 1 and inseparable(task, conflict):
        task.prove_inconsistent()
    if not task.done:
        task.method = "SAT with linear programming"
        with suppress(_Imprecise):
            maximise(PlaneOracle(task, floats), floats.guesses())


class PlaneOracle(SatOracle):
    def __init__(self, task: Task, floats: FloatSample) -> None:
        super().__init__(task)
        self.floats = floats
        self.planes: list[Any] = []
        # duties[p, i] says that part p is right on row i. Every part must hold a positive point,
        # and some part must leave out a negative one.
        self.duties = np.tile(np.arange(1, len(task.rows) + 1), (floats.count, 1))
        negatives = np.flatnonzero(~floats.labels).tolist() if floats.count > 1 else []
        for earlier, index in enumerate(negatives):
            self.duties[:, index] = duties = [self.fresh() for _ in self.duties]
            # The parts can be put in the order of the first point that each is chosen for.
            self.add([-(index + 1), *duties[: earlier + 1]])

    def solve(self, assumptions: Sequence[int], seconds: float) -> bool | None:
        end = time.monotonic() + seconds
        while True:
            # The fewer duties a model takes on, the fewer conflicts it has.
            self.solver.set_phases((-self.duties).ravel().tolist())
            if not (answer := super().solve(assumptions, end - time.monotonic())):
                return answer
            model = np.array(self.solver.get_model())
            self.planes = [self._plane(model[duties - 1] > 0, end) for duties in self.duties]
            if all(plane is not None for plane in self.planes):
                return True
            if time.monotonic() > end:
                return None

    def offer(self) -> None:
        self.floats.offer(np.array(self.planes))

    def _plane(self, chosen: Any, end: float) -> Any:
        """A plane for the chosen rows, or None once some conflicts among them are learned."""
        plane, conflict = self.floats.separate(chosen)
        if plane is not None:
            return plane
        while True:
            if not inseparable(self.task, conflict):
                raise _Imprecise
            for duties in self.duties:
                self.add((-duties[conflict]).tolist())
            chosen[conflict] = False
            plane, conflict = self.floats.separate(chosen)
            if plane is not None or time.monotonic() > end:
                return None
