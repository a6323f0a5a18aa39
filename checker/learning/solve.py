"""Maximum agreement, exactly."""

from dataclasses import dataclass

from checker.errors import Undecided
from checker.learning import classes
from checker.learning.classes import HypothesisClass
from checker.learning.hypotheses import Hypothesis
from checker.learning.learners.task import Task
from checker.learning.samples import Sample
from checker.logic.exact import Rational


@dataclass(frozen=True)
class Solution:
    hypothesis: Hypothesis
    agreement: Rational
    """The weight that `hypothesis` labels rightly, by the definition of its class."""
    bound: Rational
    """No hypothesis of the class agrees with more."""
    method: str
    reason: str = ""
    """Why the search stopped short of the optimum, if it did."""

    @property
    def optimal(self) -> bool:
        return self.agreement == self.bound


def solve(
    sample: Sample, hypotheses: HypothesisClass | str, *, timeout: float | None = None
) -> Solution:
    """A hypothesis that agrees with the most weight, or after `timeout` seconds the best so far."""
    task = Task(sample, learnable_class(hypotheses), timeout)
    reason = _run(task)
    if task.best is None:
        raise Undecided(reason)
    agreement, bound = sample.agreement(task.best), task.agreement(task.unavoidable)
    return Solution(task.best, agreement, bound, task.method, reason)


def consistent_hypothesis(
    sample: Sample, hypotheses: HypothesisClass | str, *, timeout: float | None = None
) -> Hypothesis | None:
    """A hypothesis that agrees with all the weight, or None if the class has none.

    Raises `Undecided` after `timeout` seconds.
    """
    task = Task(sample, learnable_class(hypotheses), timeout, consistency_only=True)
    if reason := _run(task):
        raise Undecided(reason)
    return None if task.cancelled or task.unavoidable else task.best


def learnable_class(hypotheses: HypothesisClass | str) -> HypothesisClass:
    return classes.class_named(hypotheses) if isinstance(hypotheses, str) else hypotheses


def _run(task: Task) -> str:
    """Returns why the task is not done, or nothing if it is."""
    hypotheses = task.hypotheses
    base = hypotheses.parts[0] if hypotheses.parts else hypotheses
    try:
        if base in (classes.HALFSPACE, classes.OPEN_HALFSPACE, classes.BALL):
            from checker.learning.learners import linear

            linear.learn(task)
        else:
            from checker.learning.learners import boxes

            boxes.learn(task)
    except Undecided as error:
        return "" if task.done else str(error)
    return "" if task.done else "the solver's answer did not survive exact evaluation"
