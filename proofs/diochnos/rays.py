"""The first example of a VC dimension."""

from checker import HALFSPACE, SymbolicHypothesis, Term, Theorem, prove, reals

from .slides import audit


@audit.claim(
    "rays",
    "Rays x ≥ θ have VC dimension 1: they shatter any one point, and no ray labels two points"
    " (+, −) from left to right.",
    at="Example 8 and Definition 10",
)
def rays() -> list[Theorem]:
    left, right, start = reals("left right start")

    def ray(start: Term, x: Term) -> Term:
        half = SymbolicHypothesis(HALFSPACE, 1, lambda _: {"w": 1}, {"threshold": start})
        return half.contains(lambda _: x)

    return [
        prove(ray(left, left) & ~ray(left + 1, left)),
        prove(~(ray(start, left) & ~ray(start, right)), given=left <= right),
    ]
