"""One hypothesis of a class: with exact parameters, or arbitrary and in any dimension."""

import operator
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache

from checker.learning.classes import HypothesisClass, Parameters
from checker.logic.binders import every
from checker.logic.exact import Number, exact
from checker.logic.notation import function, total, truth, variable
from checker.logic.terms import BOOL, INT, REAL, Operand, Sort, Term, coerce, constant


@dataclass(frozen=True)
class Hypothesis:
    """A hypothesis with exact parameters. Its dimension is the number of `coordinates`."""

    hypotheses: HypothesisClass
    coordinates: Sequence[Parameters]
    shared: Parameters = field(default_factory=dict)

    def __str__(self) -> str:
        return self.hypotheses.describe(self.coordinates, self.shared)

    def contains(self, point: Sequence[Number]) -> bool:
        if len(point) != len(self.coordinates):
            raise ValueError(f"{point} is not in dimension {len(self.coordinates)}")
        return self.contains_sparse(dict(enumerate(point)))

    def contains_sparse(self, entries: Mapping[int, Number], background: Number = 0) -> bool:
        """For the point that is `background` outside `entries`, in time linear in `entries`."""
        if background not in self._tallies:
            tallies = [self._tally(own, background) for own in self.coordinates]
            self._tallies[background] = [sum(column) for column in zip(*tallies, strict=True)]
        sums = self._tallies[background] or [0] * len(self._conjoined)
        for index, value in entries.items():
            if value == background:
                continue
            sums = list(map(operator.add, sums, self._change(index, value, background)))
        readings = [
            tally == 0 if conjoined else tally
            for tally, conjoined in zip(sums, self._conjoined, strict=True)
        ]
        return bool(truth(self.hypotheses.accept(self.shared, readings)))

    def _tally(self, own: Parameters, x: Number) -> list[Number]:
        """Readings as numbers: a conjunction is its count of failures, which can be undone."""
        readings = zip(self.hypotheses.read(own, x), self._conjoined, strict=True)
        return [int(not truth(each)) if conjoined else exact(each) for each, conjoined in readings]

    @cached_property
    def _change(self) -> Callable[[int, Number, Number], list[Number]]:
        """What a value at one coordinate adds to the tallies. Gadgets repeat a few values often."""

        @lru_cache(maxsize=1024)
        def change(index: int, value: Number, background: Number) -> list[Number]:
            own = self.coordinates[index]
            return list(map(operator.sub, self._tally(own, value), self._tally(own, background)))

        return change

    @cached_property
    def _tallies(self) -> dict[Number, list[Number]]:
        return {}

    @cached_property
    def _conjoined(self) -> list[bool]:
        return [sort is BOOL for sort in reading_sorts(self.hypotheses)]


@cache
def reading_sorts(hypotheses: HypothesisClass) -> list[Sort]:
    own = {name: variable(name, sort) for name, sort in hypotheses.coordinate.items()}
    return [
        BOOL if r.sort is BOOL else REAL for r in read_terms(hypotheses, own, variable("x", REAL))
    ]


def as_terms(parameters: Parameters, sorts: Mapping[str, Sort]) -> dict[str, Term]:
    """Parameters as terms of their declared sorts. Here a plain True or False is meant."""
    return {
        name: constant(parameters[name], BOOL)
        if isinstance(parameters[name], bool) and sort is BOOL
        else coerce(parameters[name], sort)
        for name, sort in sorts.items()
    }


def read_terms(hypotheses: HypothesisClass, own: Parameters, x: Operand) -> tuple[Term, ...]:
    return hypotheses.read(as_terms(own, hypotheses.coordinate), coerce(x, REAL))


@dataclass(frozen=True, eq=False)
class SymbolicHypothesis:
    """A hypothesis whose dimension and parameters are terms."""

    hypotheses: HypothesisClass
    dimension: Operand
    at: Callable[[Term], Parameters]
    """The parameters of a coordinate."""
    shared: Parameters = field(default_factory=dict)

    @classmethod
    def arbitrary(cls, hypotheses: HypothesisClass, dimension: Operand) -> "SymbolicHypothesis":
        """Any hypothesis of the class. Its variables are named after the class's parameters."""
        functions = [function(name, INT, sort) for name, sort in hypotheses.coordinate.items()]
        shared = {name: variable(name, sort) for name, sort in hypotheses.shared.items()}
        return cls(hypotheses, dimension, lambda i: {f.name: f(i) for f in functions}, shared)

    def parameters(self) -> dict[str, object]:
        """What turns a theorem on the arbitrary hypothesis into one on this: `lemma(**those)`."""
        sorts = self.hypotheses.coordinate
        functions = {name: lambda i, name=name: as_terms(self.at(i), sorts)[name] for name in sorts}
        return {**functions, **as_terms(self.shared, self.hypotheses.shared)}

    def reading(self, position: int) -> Callable[[Term, Operand], Term]:
        """One of the class's readings, as a function of the coordinate and its value."""
        return lambda i, x: read_terms(self.hypotheses, self.at(i), x)[position]

    def at_value(self, position: int, x: Operand) -> Callable[[Term], Term]:
        """The same at a fixed value."""
        return lambda i: self.reading(position)(i, x)

    def readings(self, point: Callable[[Term], Operand]) -> list[Term]:
        """The sums and conjunctions, over all coordinates, that decide about `point`."""

        def combined(position: int, sort: Sort) -> Term:
            return (every if sort is BOOL else total)(
                self.dimension, lambda i: self.reading(position)(i, point(i))
            )

        return [combined(*each) for each in enumerate(reading_sorts(self.hypotheses))]

    def contains(self, point: Callable[[Term], Operand]) -> Term:
        """Whether the point whose i-th coordinate is `point(i)` is in."""
        shared = as_terms(self.shared, self.hypotheses.shared)
        return coerce(self.hypotheses.accept(shared, self.readings(point)), BOOL)
