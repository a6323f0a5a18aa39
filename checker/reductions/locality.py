"""From all coordinates to those of one constraint: the step that papers leave out."""

from collections.abc import Callable, Sequence
from functools import cached_property

from checker.learning.hypotheses import SymbolicHypothesis, read_terms, reading_sorts
from checker.logic.binders import every, fold_over, instance_of
from checker.logic.kernel import Theorem, prove
from checker.logic.notation import all_of, any_of, below, reals, total
from checker.logic.sums import distinct, sparse, sum_constant, sum_over_sparse
from checker.logic.terms import BOOL, Operand, Term, add, choose, implies
from checker.reductions.formula import any_formula
from checker.reductions.gadget import Gadget
from checker.reductions.local import (
    Local,
    background_readings,
    gains,
    outside_matters,
    seen_by_literals,
)


class Locality:
    """Constraint j of an arbitrary instance, under an arbitrary hypothesis `h`."""

    def __init__(self, gadget: Gadget) -> None:
        self.gadget, self.local = gadget, Local(gadget)
        self.formula = formula = any_formula(gadget.source)
        dimension = gadget.dimension(formula.n, formula.m)
        self.h = SymbolicHypothesis.arbitrary(gadget.encoding.hypotheses, dimension)
        self.a_constraint = formula.well_formed & below(formula.j, formula.m)
        self.places = self._places(formula.j)
        self._agreements: dict[SymbolicHypothesis, Term] = {}

    def _places(self, j: Term) -> list[Term]:
        fresh = self.gadget.fresh_variables(self.formula.n, j)
        return self.gadget.coordinates([*self.formula.variables(j), *fresh])

    def _signed(self, point: Sequence[Operand], j: Term) -> list[Operand]:
        return self.gadget.signed(point, self.formula.signs(j))

    def point(self, point: Sequence[Operand], j: Term) -> Callable[[Term], Term]:
        """One of the gadget's points, as it stands in the sample for constraint j."""
        return sparse(self._places(j), self._signed(point, j), self.gadget.encoding.background)

    def agreement_on(self, h: SymbolicHypothesis, j: Term) -> Term:
        return add(
            choose(h.contains(self.point(example.point, j)), *gains(example.label, example.weight))
            for example in self.gadget.examples
        )

    def agreement(self, h: SymbolicHypothesis, constraints: Term) -> Term:
        """On the examples of the first so many constraints."""
        if h not in self._agreements:
            self._agreements[h] = total(constraints, lambda j: self.agreement_on(h, j))
        return fold_over(self._agreements[h], constraints)

    def background(self, h: SymbolicHypothesis, position: int) -> Callable[[Term], Term]:
        """One reading of each coordinate, where a point has the background value."""
        return lambda i: background_readings(self.gadget.encoding, h.at(i))[position]

    def _outside(self, h: SymbolicHypothesis, position: int, conjoined: bool) -> Term:
        reading = self.background(h, position)
        if conjoined:
            return every(
                h.dimension, lambda i: implies(~any_of(i == c for c in self.places), reading(i))
            )
        return total(h.dimension, reading) - add(map(reading, self.places))

    def unknowns(self, h: SymbolicHypothesis) -> dict[str, Term]:
        """The values that the unknowns of the local lemmas have, at constraint j under `h`."""
        local, signs = self.local, self.formula.signs(self.formula.j)
        seen = seen_by_literals(self.gadget, [h.at(place) for place in self.places], signs)
        pairs = [
            (u[name], own[name]) for u, own in zip(local.seen, seen, strict=True) for name in u
        ]
        pairs += zip(local.negated, signs, strict=True)
        if outside_matters(self.gadget.encoding):
            pairs += [(u, self._outside(h, k, u.sort is BOOL)) for k, u in enumerate(local.outside)]
        return {unknown.payload.name: value for unknown, value in pairs}

    def _one_example(self) -> Theorem:
        h, j, encoding = self.h, self.formula.j, self.gadget.encoding
        point = reals(" ".join(f"x{k}" for k in range(len(self.places))))
        inside, otherwise = reals("inside otherwise")
        lemmas = [
            prove(
                distinct(self.places) & all_of(below(c, h.dimension) for c in self.places),
                given=self.a_constraint,
                name="a constraint has coordinates of its own",
            )
        ]
        for position, sort in enumerate(reading_sorts(encoding.hypotheses)):
            if sort is not BOOL:

                def term(i: Term, x: Term, position: int = position) -> Operand:
                    return read_terms(encoding.hypotheses, h.at(i), x)[position]

                values = self._signed(point, j)
                lemmas += [
                    sum_over_sparse(h.dimension, term, self.places, values, encoding.background),
                    sum_constant(h.dimension, self.background(h, position), 0),
                ]
        locally = instance_of(self.local.contains(point, self.local.outside), self.unknowns(h))
        return prove(
            choose(h.contains(self.point(point, j)), inside, otherwise)
            == choose(locally, inside, otherwise),
            given=self.a_constraint,
            by=lemmas,
            name="other coordinates do not matter, and every sign pattern is a mirror image",
        )

    @cached_property
    def theorem(self) -> Theorem:
        """The agreement on constraint j is the agreement in isolation."""
        lemma, instances = self._one_example(), []
        for example in self.gadget.examples:
            inside, otherwise = gains(example.label, example.weight)
            values = {f"x{k}": x for k, x in enumerate(example.point)}
            instances.append(lemma.at({**values, "inside": inside, "otherwise": otherwise}))
        in_isolation = instance_of(self.local.agreement(self.local.outside), self.unknowns(self.h))
        return prove(
            self.agreement_on(self.h, self.formula.j) == in_isolation,
            given=self.a_constraint,
            by=instances,
            name="locality, for all of a constraint's examples",
        )
