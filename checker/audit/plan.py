"""A claim's proof laid out for checking: its own steps, and the claims that they use."""

import sysconfig
import traceback
from dataclasses import dataclass, field
from functools import lru_cache

from checker.audit.audits import is_own_code
from checker.audit.claims import Claim, Unavailable
from checker.audit.evidence import Tried
from checker.errors import InputError, LogicError, Refuted
from checker.logic.kernel import Theorem

_LIBRARIES = ("<", *map(sysconfig.get_path, ("stdlib", "purelib")))


@dataclass
class Plan:
    claim: Claim
    conclusions: list[Theorem] = field(default_factory=list)
    tried: list[Tried] = field(default_factory=list)
    steps: list[Theorem] = field(default_factory=list)
    uses: list[Claim] = field(default_factory=list)
    failure: Exception | None = None
    """What stopped the proof from being built."""


def plan(claim: Claim) -> Plan:
    try:
        evidence = claim.evidence()
        conclusions = [part.premises[0] for part in evidence if isinstance(part, Theorem)]
        steps, uses = walk(conclusions)
        if not claim.cited and any(step.rule == "assumption" for step in steps):
            raise LogicError(
                "an assumption must be a claim of its own: declare it with audit.assume"
            )
        return Plan(claim, conclusions, [p for p in evidence if isinstance(p, Tried)], steps, uses)
    except Unavailable as error:
        return Plan(claim, uses=[error.claim], failure=error)
    except Refuted as error:
        return Plan(
            claim, steps=[error.step] if isinstance(error.step, Theorem) else [], failure=error
        )
    except (Exception, SystemExit) as error:
        return Plan(claim, failure=error if isinstance(error, Exception) else RuntimeError(error))


def walk(conclusions: list[Theorem]) -> tuple[list[Theorem], list[Claim]]:
    steps: dict[Theorem, None] = {}
    uses: dict[Claim, None] = {}
    stack = [(theorem, False) for theorem in reversed(conclusions)]
    while stack:
        theorem, ready = stack.pop()
        if owner := Claim.owning(theorem):
            uses[owner] = None
        elif ready:
            steps[theorem] = None
        elif theorem not in steps:
            stack += [
                (theorem, True),
                *((premise, False) for premise in reversed(theorem.premises)),
            ]
    return list(steps), list(uses)


@lru_cache(maxsize=1 << 16)
def rests_on_assumption(theorem: Theorem) -> bool:
    return theorem.rule == "assumption" or any(map(rests_on_assumption, theorem.premises))


def located(error: BaseException, fallback: str) -> str:
    """The error's cause, after the last line of the audit's own code that it passed through."""
    frames = [
        f"{frame.filename}:{frame.lineno}"
        for frame in traceback.extract_tb(error.__traceback__)
        if not is_own_code(frame.filename) and not frame.filename.startswith(_LIBRARIES)
    ]
    if isinstance(error, SyntaxError):
        return f"{error.filename}:{error.lineno}: {type(error).__name__}: {error.msg}"
    cause = str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
    return f"{frames[-1] if frames else fallback}: {cause}"
