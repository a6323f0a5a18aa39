"""What a round trip found."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from checker.learning.hypotheses import Hypothesis
from checker.learning.solve import Solution
from checker.logic.exact import Rational
from checker.reductions.apply import Reduced

Progress: TypeAlias = Callable[[str], None]
"""Is told of each stage as it begins."""


class Finding(NamedTuple):
    holds: bool | None
    """None if it could not be decided in time."""
    statement: str


@dataclass(frozen=True)
class Roundtrip:
    reduced: Reduced
    findings: Sequence[Finding]
    solution: Sequence[int] | None
    """From the instance's own solver: the true variables, the cover, or each vertex's colour."""
    hypothesis: Hypothesis | None
    """From the learner, which saw only the sample."""

    @property
    def status(self) -> Literal["confirmed", "failed", "undecided"]:
        outcomes = {finding.holds for finding in self.findings}
        return "failed" if False in outcomes else "undecided" if None in outcomes else "confirmed"


@dataclass(frozen=True)
class OptimumRoundtrip(Roundtrip):
    source_best: Rational
    """The weight that `solution` satisfies in the original formula, or the size of the cover."""
    source_optimal: bool
    learned: Solution

    @property
    def source_optimum(self) -> Rational | None:
        return self.source_best if self.source_optimal else None

    @property
    def sample_optimum(self) -> Rational | None:
        """The most weight that a hypothesis agrees with."""
        return self.learned.agreement if self.learned.optimal else None


@dataclass(frozen=True)
class ColouringRoundtrip(Roundtrip):
    source_solvable: bool | None
    sample_consistent: bool | None


def chosen(truths: Sequence[bool]) -> list[int]:
    return [number for number, true in enumerate(truths, 1) if true]
