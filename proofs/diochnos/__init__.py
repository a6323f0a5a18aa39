"""Diochnos: Elements of Computational Learning Theory (slides, 2020)."""

# isort: off
# A claim is declared when its module is imported, so these stand in the order of the text.
from .slides import audit

__all__ = ["audit"]
