"""Claims about particular numbers that are written with exp and ln."""

from collections.abc import Iterator
from itertools import pairwise

from checker.audit.library import bundled
from checker.errors import Counterexample, Refuted
from checker.logic.exponentials import RUNGS, Enclosures, decide, exp
from checker.logic.kernel import Theorem, prove
from checker.logic.terms import BOOL, Term, subterms


def numerically(goal: Term, *, name: str = "", refuted: str = "") -> Theorem:
    """Settles a formula without variables, such as `100 * (21 * ln(3) + ln(20)) <= 2607`.

    If it is true, this is its theorem, which rests on the facts about exp and ln in `standard`. If
    exact intervals show it false, the claim is refuted, in the words `refuted` if there are any.
    """
    holds, enclosures = decide(goal)
    if holds:
        return prove(goal, by=list(_facts(enclosures)), name=name)
    compared = [side for part in subterms([goal]) if part.sort is BOOL for side in part.args]
    shown = Enclosures(RUNGS[-1])
    values = {
        str(side): str(shown.interval(side))
        for side in compared
        if side.sort is not BOOL and side.free
    }
    found = "; ".join(f"{side} is {value}" for side, value in values.items())
    raise Refuted(Counterexample(refuted or f"{found or goal}: it is false.", values))


def _facts(enclosures: Enclosures) -> Iterator[Theorem]:
    """The ladders only choose the instances. The solver checks every rung again."""
    halving, tangent = bundled("standard.ln-halving"), bundled("standard.ln-tangent")
    for term, ladders in enclosures.ladders.items():
        top = argument = term.args[0]
        if term.payload is exp:
            top = term
            yield bundled("standard.exp-positive")(x=argument)
            yield bundled("standard.ln-of-exp")(x=argument)
        for ladder in ladders:
            yield from (halving(x=x, y=y) for x, y in pairwise([top, *ladder]))
            yield tangent(x=ladder[-1])
