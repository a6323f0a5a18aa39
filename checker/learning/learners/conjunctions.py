"""The polynomial learners of conjunctions. Each returns the least hypothesis of its class that
holds every positive point, so it is consistent if any is."""

from collections import Counter
from collections.abc import Iterable

from checker.learning.classes import MONOMIAL, RECTANGLE, HypothesisClass
from checker.learning.hypotheses import Hypothesis
from checker.learning.samples import Row, Sample
from checker.logic.exact import Number


def delete_literals(sample: Sample, hypotheses: HypothesisClass = MONOMIAL) -> Hypothesis:
    """Starts from all the literals of the class, and deletes each that a positive falsifies."""
    coordinates = []
    for seen in values_seen(sample, _positives(sample)):
        kept = {"needs_one": 0 not in seen, "needs_zero": 1 not in seen}
        coordinates.append({flag: kept[flag] for flag in hypotheses.coordinate})
    return Hypothesis(hypotheses, coordinates)


def bounding_box(sample: Sample) -> Hypothesis:
    """The least rectangle around the positive points, which is empty if there are none."""
    sides = values_seen(sample, _positives(sample))
    return Hypothesis(
        RECTANGLE, [{"low": min(seen, default=1), "high": max(seen, default=0)} for seen in sides]
    )


def values_seen(sample: Sample, rows: Iterable[Row]) -> list[set[Number]]:
    """For each coordinate, the values that these rows have there."""
    seen: list[set[Number]] = [set() for _ in range(sample.dimension)]
    written: Counter[int] = Counter()
    count = 0
    for row in rows:
        count += 1
        written.update(row.entries.keys())
        for index, value in row.entries.items():
            seen[index].add(value)
    for index, values in enumerate(seen):
        if written[index] < count:
            values.add(sample.background)
    return seen


def _positives(sample: Sample) -> Iterable[Row]:
    return (row for row in sample if row.label and row.weight)
