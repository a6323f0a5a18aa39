"""Haghtalab: Cornell CS6781, lecture 9, Hardness of Learning."""

# isort: off
from .lecture import audit
from . import two_halfspaces, hardness

__all__ = ["audit", "hardness", "two_halfspaces"]
