"""Maximum agreement from an oracle, by the core-guided algorithm OLL (Andres and others, 2012).

A core is a set of goals that cannot all be met. Its least weight is an unavoidable error, and is
moved from its goals to a new one: that no second goal of the core is missed.
"""

import math
from collections.abc import Iterator, Sequence

from pysat.card import ITotalizer

from checker.learning.learners.oracles import Oracle
from checker.logic.exact import Rational


def maximise(oracle: Oracle) -> None:
    task = oracle.task
    if task.consistency_only:
        for index in range(len(task.rows)):
            oracle.add([index + 1])
        while (answer := oracle.solve([], math.inf)) is None:
            pass
        if answer:
            oracle.offer()
        else:
            task.prove_inconsistent()
        return
    for _ in Cores(oracle).run():
        if task.done:
            return


class Cores:
    """At all times, errors = `unavoidable` + the weight of the goals missed, or more."""

    def __init__(self, oracle: Oracle) -> None:
        self.oracle, self.task = oracle, oracle.task
        self.goals = {index + 1: row.weight for index, row in enumerate(self.task.rows)}
        self.unavoidable: Rational = 0
        self.counters: dict[int, tuple[ITotalizer, int]] = {}

    def run(self) -> Iterator[None]:
        while True:
            answer = self.oracle.solve(list(self.goals), math.inf)
            if answer:
                self.oracle.offer()
                return
            if answer is not None:
                self.relax(self.oracle.core())
            yield

    def relax(self, core: Sequence[int]) -> None:
        least = min(self.goals[goal] for goal in core)
        self.unavoidable += least
        self.task.prove(self.unavoidable)
        for goal in core:
            self.goals[goal] -= least
            if not self.goals[goal]:
                del self.goals[goal]
            if goal in self.counters:
                counter, allowed = self.counters[goal]
                self.allow(counter, allowed + 1, least)
        if len(core) > 1:
            counter = ITotalizer([-goal for goal in core], 1, self.oracle.variables)
            self.define(counter, counter.cnf.clauses)
            self.allow(counter, 1, least)

    def allow(self, counter: ITotalizer, allowed: int, weight: Rational) -> None:
        if allowed >= len(counter.lits):
            return
        if allowed > counter.ubound:
            known = len(counter.cnf.clauses)
            counter.increase(allowed, self.oracle.variables)
            self.define(counter, counter.cnf.clauses[known:])
        goal = -counter.rhs[allowed]
        self.counters[goal] = counter, allowed
        self.goals[goal] = self.goals.get(goal, 0) + weight

    def define(self, counter: ITotalizer, clauses: Sequence[Sequence[int]]) -> None:
        self.oracle.variables = max(self.oracle.variables, counter.top_id)
        for clause in clauses:
            self.oracle.add(clause)
