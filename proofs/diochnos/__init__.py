"""Diochnos: Elements of Computational Learning Theory (slides, 2020)."""

# isort: off
# A claim is declared when its module is imported, so these stand in the order of the text.
from .slides import audit
from . import no_free_lunch, conjunctions, find_s, finite_classes, sample_sizes, randomised_time
from . import three_colouring, improper_learning
from . import rays, radon, halfspaces, binomials, sauer, polynomial_growth, lower_bound

__all__ = [
    "audit",
    "binomials",
    "conjunctions",
    "find_s",
    "finite_classes",
    "halfspaces",
    "improper_learning",
    "lower_bound",
    "no_free_lunch",
    "polynomial_growth",
    "radon",
    "randomised_time",
    "rays",
    "sample_sizes",
    "sauer",
    "three_colouring",
]
