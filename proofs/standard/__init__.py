"""Textbook facts that the audits share. Four are assumed, and the rest are proved."""

# isort: off
from .facts import audit
from . import exponentials, probability

__all__ = ["audit", "exponentials", "probability"]
