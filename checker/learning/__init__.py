"""Samples, hypothesis classes and exact learners."""
