"""The algorithms behind `checker.learning.solve`."""
