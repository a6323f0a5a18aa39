"""Local search among the classes of `boxes`, in floating point. It only makes offers."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from checker.learning.classes import ASSIGNMENT, RECTANGLE, HypothesisClass, Parameters, join_parts
from checker.learning.learners.conjunctions import values_seen
from checker.learning.learners.task import Task
from checker.logic.exact import Number

_MAX_CELLS = 100_000_000
_SWEEPS = 60


def guesses(task: Task) -> Iterator[None]:
    """Anneals, again and again: each step refits one side of one part to noisy weights."""
    sample, parts = task.sample, task.hypotheses.parts or (task.hypotheses,)
    if len(sample) * sample.dimension * len(parts) > _MAX_CELLS:
        return
    base, random = parts[0], np.random.default_rng(0)
    values: list[list[Number]] = [
        sorted(base.values or seen) for seen in values_seen(sample, task.rows)
    ]
    ranks = _ranks(task, values)
    wanted = np.array([row.label != (base is ASSIGNMENT) for row in task.rows])
    weights = np.array([float(row.weight / sample.total_weight) for row in task.rows])
    signed = np.where(wanted, weights, -weights)
    choices = _choices(base)
    # A side is the slice of a coordinate's values that it lets in.
    sides = [[(0, len(each)) for each in values] for _ in parts]
    shut_out = np.zeros(
        (
            len(parts),
            len(sample),
        ),
        dtype=np.int32,
    )
    while True:
        heat = np.median(weights) * random.lognormal(0.5, 1)
        for sweep in range(_SWEEPS, -1, -1):
            for part, own in enumerate(sides):
                uncovered = signed * np.delete(shut_out, part, axis=0).all(axis=0)
                for index in random.permutation(sample.dimension):
                    rank = ranks[index]
                    shut_out[part] -= (rank < own[index][0]) | (rank >= own[index][1])
                    gains: Any = np.bincount(
                        rank, uncovered * (shut_out[part] == 0), len(values[index])
                    )
                    gains = gains + random.normal(
                        0, heat * sweep / _SWEEPS / len(gains) ** 0.5, len(gains)
                    )
                    own[index] = low, high = _best_side(gains, choices)
                    shut_out[part] += (rank < low) | (rank >= high)
                    yield
            errors = weights[shut_out.all(axis=0) == wanted].sum()
            if errors < float(task.errors / sample.total_weight) - 1e-12:
                found = [
                    [
                        choices[side] if choices else _interval(each[side[0] : side[1]])
                        for side in column
                    ]
                    for each, *column in zip(values, *sides, strict=True)
                ]
                task.offer(join_parts(own) if task.hypotheses.parts else own[0] for own in found)


def _ranks(task: Task, values: Sequence[Sequence[Number]]) -> Any:
    """For each coordinate and row, the position of the row's value among `values`."""
    positions = [{value: rank for rank, value in enumerate(each)} for each in values]
    ranks = np.empty((len(values), len(task.rows)), np.min_scalar_type(max(map(len, values))))
    ranks.T[:] = [position.get(task.sample.background, 0) for position in positions]
    for number, row in enumerate(task.rows):
        for index, value in row.entries.items():
            ranks[index, number] = positions[index][value]
    return ranks


def _choices(base: HypothesisClass) -> dict[tuple[int, int], Parameters]:
    """The sides that a class has, with their parameters. A rectangle may have any."""
    if base is RECTANGLE:
        return {}
    if base is ASSIGNMENT:
        return {(0, 2): {"truth": True}, (1, 3): {"truth": False}}
    return {
        side: {flag: flag == demand for flag in base.coordinate}
        for side, demand in {(0, 2): None, (1, 2): "needs_one", (0, 1): "needs_zero"}.items()
        if demand is None or demand in base.coordinate
    }


def _best_side(gains: Any, choices: dict[tuple[int, int], Parameters]) -> tuple[int, int]:
    sums = np.concatenate(([0], gains.cumsum()))
    if choices:
        return max(choices, key=lambda side: sums[side[1]] - sums[side[0]])
    high = int((sums[1:] - np.minimum.accumulate(sums[:-1])).argmax()) + 1
    return int(sums[:high].argmin()), high


def _interval(inside: Sequence[Number]) -> Parameters:
    return {"low": inside[0], "high": inside[-1]}
