"""Ben-David, Eiron and Long: On the Difficulty of Approximately Maximizing Agreements."""

# isort: off
# A claim is declared when its module is imported, so these stand in the order of the text.
from .paper import audit
from . import monomials, relatives, geometry

__all__ = ["audit", "geometry", "monomials", "relatives"]
