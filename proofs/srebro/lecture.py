"""The audit. The slides have no numbers, so a place is a slide's title."""

from checker import Audit

audit = Audit(
    "srebro",
    "Computational and Statistical Learning Theory, TTIC 31120, lecture 7",
    authors="Srebro",
)
