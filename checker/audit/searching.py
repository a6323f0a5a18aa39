"""`search`: solve the linear programs, thin out the best solution, and check it as any gadget."""

import itertools
import math
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from checker.audit.audits import Audit
from checker.audit.run import Selection, run
from checker.audit.verdicts import Status
from checker.errors import InputError, Undecided, suggestion
from checker.learning.examples import Example
from checker.logic.exact import Number, Rational
from checker.logic.solvers import Solvers, solving
from checker.reductions.encodings import SETTINGS, encoding
from checker.reductions.gadget import Claims, Gadget
from checker.reductions.search import pool as pools
from checker.reductions.search.plans import Plan, check_limits, plans
from checker.reductions.search.pool import Pool
from checker.reductions.search.program import TOLERANCE, Program
from checker.reductions.search.rivals import Rival, Rivals
from checker.reductions.search.sparsify import shrink, sparsify
from checker.reductions.sources import SOURCES, Source
from checker.reductions.values import Values, Witness, tight_values

DEFAULT_GRID = 2
INTERRUPTED = "interrupted"

_GAIN = 10 * TOLERANCE
"""A smaller gain in a floating-point factor is taken for rounding."""


@dataclass(frozen=True)
class SearchResult:
    pool: Pool
    gadget: Gadget | None = None
    """The best that was proved, with its claims."""
    values: Values | None = None
    bound: Rational | None = None
    """From the exact dual: no gadget on the pool has a larger factor. 1 means that none exists."""
    stopped: str = ""
    """Why the search ended early, if it did."""

    @property
    def factor(self) -> Rational | None:
        return self.values.factor if self.values else None

    @property
    def optimal(self) -> bool:
        """Whether nothing on the pool does better. With no gadget, whether none exists."""
        return (self.factor or 1) == self.bound


def search(
    source: Source | str,
    class_name: str,
    *,
    grid: int | None = None,
    values: Iterable[Number] | None = None,
    points: Iterable[Iterable[Number]] | None = None,
    fresh: int = 0,
    max_examples: int | None = None,
    name: str = "found",
    timeout: float = math.inf,
    solver: str = "z3",
    jobs: int | None = None,
    found: Callable[[SearchResult], None] = lambda _: None,
    progress: Callable[[str], None] = lambda _: None,
) -> SearchResult:
    """The best gadget on {−grid..grid}^k, on the points with coordinates ±`values`, or on `points`.

    `found` is given each better gadget once it is proved. A timeout, in seconds for the whole
    search, or a `KeyboardInterrupt` ends it with the best so far.
    """
    if isinstance(source, str):
        if source not in SOURCES:
            raise InputError(f"unknown source {source!r}. {suggestion(source, SOURCES)}")
        source = SOURCES[source]
    standard = encoding(class_name, **{SETTINGS[class_name]: 0} if class_name in SETTINGS else {})
    if sum(option is not None for option in (grid, values, points)) > 1:
        raise InputError("give only one of grid, values and points")
    if any(limit is not None and not limit > 0 for limit in (grid, max_examples, timeout)):
        raise InputError("grid, max_examples and timeout must be positive")
    check_limits(source, fresh)
    if points is None:
        sizes = range((grid or DEFAULT_GRID) + 1) if values is None else values
        stages = pools.grids(standard, source.arity, sizes, fresh)
    else:
        stages = [pools.given(standard, source.arity, points, fresh)]
    state = _Search(
        SearchResult(stages[-1]), name, max_examples, timeout, solver, jobs, found, progress
    )
    try:
        # The largest pool's plans come first, so that too many are refused before any work.
        final = plans(source, standard, stages[-1])
        for pool in stages[:-1]:
            state.improve(plans(source, standard, pool))
        state.improve(final)
    except KeyboardInterrupt:
        return replace(state.result, stopped=INTERRUPTED)
    except Undecided as error:
        return replace(
            state.result, stopped=f"timed out after {timeout:g} s" if state.late else str(error)
        )
    return state.result


@dataclass
class _Search:
    result: SearchResult
    name: str
    max_examples: int | None
    timeout: float
    solver: str
    jobs: int | None
    found: Callable[[SearchResult], None]
    progress: Callable[[str], None]

    def __post_init__(self) -> None:
        self._deadline = time.monotonic() + self.timeout

    @property
    def late(self) -> bool:
        return time.monotonic() >= self._deadline

    def _time_left(self) -> float:
        left = self._deadline - time.monotonic()
        if left <= 0:
            raise Undecided("timed out")
        return left

    def improve(self, choices: Sequence[Plan]) -> None:
        """Takes the best gadget of these plans, which share a pool, if it beats the result."""
        pool = choices[0].pool
        rivals = Rivals(choices[0], self._time_left)
        programs = [Program(plan) for plan in choices if self._time_left()]
        tried: set[Sequence[Example]] = set()
        while True:
            # Only the plan that promises most is worked on, so the others stay rough.
            while (best := max(programs, key=lambda program: program.value)).cut(rivals):
                self._tell(pool, f"the factor is at most about {best.value:.5f}")
            if pool is self.result.pool:
                self._tell(pool, "checking the dual")
                bounds = [each.certificate().bound() for each in programs if self._time_left()]
                self.result = replace(self.result, bound=max(1, *bounds))
            if not self._promises(best):
                return
            self._tell(pool, f"looking for fewer examples than {best.size}")
            lean = sparsify(best, rivals)
            if self.max_examples and lean.size > self.max_examples:
                lean = sparsify(shrink(best, rivals, self.max_examples), rivals)
            if not self._promises(lean) or (gadget := self._gadget(lean)).examples in tried:
                return
            tried.add(gadget.examples)
            self._tell(pool, f"proving {lean.size} examples with a factor of {lean.value:.5f}")
            values = self._prove(gadget)
            if (values.factor or 1) > lean.value - _GAIN:
                return
            # The solver has found a hypothesis that the guesses missed.
            missed = [each for each in values.witnesses.values() if each.size is None]
            rivals.remember_images(best.plan, [_rival(witness, pool) for witness in missed])

    def _promises(self, program: Program) -> bool:
        return program.value > (self.result.factor or 1) + _GAIN

    def _tell(self, pool: Pool, stage: str) -> None:
        proved = f"; {self.result.factor} is proved" if self.result.factor else ""
        self.progress(f"on {pool.description}, {stage}{proved}")

    def _gadget(self, program: Program) -> Gadget:
        plan = program.plan
        weighted = zip(plan.pool.examples, program.whole_weights(), strict=True)
        examples = [Example(each.point, each.label, weight) for each, weight in weighted if weight]
        examples.sort(key=lambda e: (e.label, e.weight, e.point), reverse=True)
        return Gadget(self.name, plan.source, plan.encoding, examples, fresh=plan.pool.fresh)

    def _prove(self, gadget: Gadget) -> Values:
        with solving(self.solver, self._time_left(), self.jobs) as solvers:
            values = tight_values(gadget)
            if (values.factor or 1) > (self.result.factor or 1):
                a, b, lower_a, lower_b = values.bounds
                claims = Claims(
                    a if a == lower_a else None, b if b == lower_b else None, values.factor
                )
                claimed = replace(gadget, claims=claims)
                _check(claimed, solvers)
                self.result = replace(self.result, gadget=claimed, values=values)
                self.found(self.result)
        return values


def _check(gadget: Gadget, solvers: Solvers) -> None:
    """The claims that `check` makes of a gadget file. The solvers remember the hard queries."""
    audit, selection = Audit("search", gadget.name), Selection()
    audit.gadget(gadget, "")
    selection.add_audit(audit)
    for verdict in run(selection, solvers).verdicts:
        if verdict.status not in (Status.PROVED, Status.ASSUMED):
            raise Undecided(f"{verdict.id} is {verdict.status}: {verdict.reason}".rstrip(": "))


def _rival(witness: Witness, pool: Pool) -> Rival:
    """The witness as it reads the literals."""
    gadget = witness.gadget
    signs = [*witness.negated, *[False] * gadget.fresh]
    blocks = zip(signs, gadget.blocks(witness.hypothesis.coordinates), strict=False)
    mirrored = [gadget.encoding.mirror(block) if sign else block for sign, block in blocks]
    hypothesis = replace(witness.hypothesis, coordinates=list(itertools.chain(*mirrored)))
    return Rival(witness.satisfied, hypothesis, pool.agreeing(hypothesis))
