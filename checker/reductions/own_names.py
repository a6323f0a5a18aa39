"""A class's parameters become variables of the proofs, so they need names of their own."""

import re

from checker.errors import InputError
from checker.learning.classes import HypothesisClass

_TAKEN = re.compile(
    r"n|m|j|v|a|x\d*|var|negated|end|member|colour|start|gamma|epsilon|best|delta|algorithm|run"
    r"|variables|inside|otherwise|parameter|(negated|truth|outside|reciprocal)_\d+|.*_at_.*"
)


def require_own_names(hypotheses: HypothesisClass) -> None:
    for name in (*hypotheses.coordinate, *hypotheses.shared):
        twice = name in hypotheses.coordinate and name in hypotheses.shared
        if twice or _TAKEN.fullmatch(name):
            raise InputError(
                f"the class {hypotheses.name} has a parameter {name!r}, a name that is already in"
                f" use in its proofs. Rename it, say to my_{name}."
            )
