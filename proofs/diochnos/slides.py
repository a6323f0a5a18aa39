"""The audit that every topic of the slides adds its claims to."""

from checker import Audit

audit = Audit("diochnos", "Elements of Computational Learning Theory", authors="Diochnos")
