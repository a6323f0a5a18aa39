"""Section 3: the factor for half-spaces beside the one that was known."""

from checker import Theorem, number, prove

from .geometry import halfspaces
from .paper import audit

factor = halfspaces.proof.gadget.claims.factor or 1


@audit.claim(
    "amaldi-kann",
    f"The factor {factor} for half-spaces exceeds Amaldi and Kann's 462/461.",
    at="Section 3",
)
def amaldi_kann() -> Theorem:
    return prove(number(factor) > number("462/461"))
