"""The dynamic program for unions of segments on the line."""

from collections import defaultdict
from collections.abc import Callable

from checker.errors import InputError
from checker.learning.classes import join_parts, segments
from checker.learning.hypotheses import Hypothesis
from checker.learning.samples import Sample
from checker.logic.exact import Number, Rational


def best_segments(
    sample: Sample, k: int, checkpoint: Callable[[], object] = lambda: None
) -> tuple[Rational, Hypothesis]:
    """The most agreement that a union of k segments has, and a union that has it.

    From left to right a union passes through the phases 0, …, 2k, and is inside in the odd ones.
    For n points this takes n·k steps after sorting. `checkpoint` may raise to stop it.
    """
    if sample.dimension != 1:
        raise InputError(f"segments lie on a line, not in dimension {sample.dimension}")
    weights: dict[Number, list[Rational]] = defaultdict(lambda: [0, 0])
    for row in sample:
        weights[sample.point(row)[0]][row.label] += row.weight
    points = sorted(weights)
    # best[p] is the most agreement on the points so far, with the last of them in a phase up to p.
    best: list[Rational] = [0] * (2 * min(k, len(points)) + 1)
    in_phase = []
    for x in points:
        checkpoint()
        gains, chosen = weights[x], bytearray(len(best))
        for phase in range(len(best)):
            best[phase] += gains[phase % 2]
            if phase and best[phase - 1] >= best[phase]:
                best[phase] = best[phase - 1]
            else:
                chosen[phase] = True
        in_phase.append(chosen)

    sides: dict[int, dict[str, Number]] = {}
    phase = len(best) - 1
    for x, chosen in zip(reversed(points), reversed(in_phase), strict=True):
        phase = chosen.rindex(True, 0, phase + 1)
        if phase % 2:
            sides.setdefault(phase, {"low": x, "high": x})["low"] = x
    empty: dict[str, Number] = {"low": 1, "high": 0}
    parts = [*reversed(sides.values()), *[empty] * (k - len(sides))]
    return best[-1], Hypothesis(segments(k), [join_parts(parts)])
