"""Rows made on demand: a few patterns, each stamped onto many sets of coordinates.

This is the shape of a reduction's sample. It takes no more memory than the instance, and a writer
can format each pattern once.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from checker.learning.samples import Row
from checker.logic.exact import Rational


@dataclass(frozen=True, eq=False)
class Pattern:
    """Rows whose entries are at the places 0, 1, … of a stamp."""

    rows: Sequence[Row]


class Stamps(NamedTuple):
    """A batch of stamps with equally many places, kept in columns so that it is quick to write."""

    patterns: Sequence[Pattern]
    factors: Sequence[Rational]
    """For each stamp, what its pattern's weights are multiplied by."""
    columns: Sequence[Sequence[int]]
    """For each place, its coordinate in each stamp. A stamp's coordinates ascend."""

    def rows(self) -> Iterator[Row]:
        for pattern, factor, *at in zip(self.patterns, self.factors, *self.columns, strict=True):
            for entries, label, weight in pattern.rows:
                yield Row({at[place]: x for place, x in entries.items()}, label, weight * factor)


@dataclass(frozen=True, eq=False)
class StampedRows(Collection[Row]):
    batches: Callable[[], Iterator[Stamps]]
    count: int
    total_weight: Rational

    def __len__(self) -> int:
        return self.count

    def __iter__(self) -> Iterator[Row]:
        for batch in self.batches():
            yield from batch.rows()

    def __contains__(self, row: object) -> bool:
        return any(row == own for own in self)
