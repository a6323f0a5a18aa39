"""A claim: a sentence of a text, with the function that builds its proof."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

from checker.audit.bindings import bindings, require_unchanged
from checker.audit.evidence import Evidence, Tried
from checker.errors import Counterexample, LogicError
from checker.logic.kernel import Theorem, named
from checker.logic.terms import Term


class Unavailable(Exception):
    """A proof needs a claim whose own proof could not be built."""

    def __init__(self, claim: "Claim") -> None:
        super().__init__(f"{claim.id} does not hold, so nothing can rest on it")
        self.claim = claim


class Cycle(LogicError):
    pass


@dataclass(eq=False, repr=False)
class Claim:
    id: str
    statement: str
    at: str
    """The place in the text."""
    source: str
    """The text, by title and authors."""
    origin: str
    """The file and line that declare the claim."""
    build: Callable[[], Evidence]
    stands: str | None = None
    """Set for an erratum only: what becomes of the result around it."""
    explain: Callable[[Mapping[str, Any]], str | Counterexample] | None = None
    """Words for a counterexample, from its values by name."""
    cited: bool = False
    _evidence: Sequence[Theorem | Tried] = field(default=(), init=False)

    _owners: ClassVar[dict[Theorem, "Claim"]] = {}
    _building: ClassVar[list["Claim"]] = []

    def __post_init__(self) -> None:
        self._bindings = bindings(self.build)

    def __repr__(self) -> str:
        return f"<claim {self.id}>"

    @property
    def is_erratum(self) -> bool:
        return self.stands is not None

    def clash_with(self, earlier: "Claim") -> str:
        return f"{self.origin}: the id {self.id} is already used at {earlier.origin}. Rename one."

    @classmethod
    def owning(cls, theorem: Theorem) -> "Claim | None":
        return cls._owners.get(theorem)

    def evidence(self) -> Sequence[Theorem | Tried]:
        """Builds the proof, once. Its queries are run afresh by every check."""
        if self._evidence:
            return self._evidence
        if self in self._building:
            loop = [*self._building[self._building.index(self) :], self]
            raise Cycle(f"a cycle of claims: {' → '.join(claim.id for claim in loop)}")
        require_unchanged(self._bindings)
        self._building.append(self)
        try:
            result = self.build()
        finally:
            self._building.pop()
        parts: Sequence[Any] = result if isinstance(result, list | tuple) else [result]
        if not parts or not all(isinstance(part, Theorem | Tried | Claim) for part in parts):
            raise LogicError(
                f"a claim returns prove(…), induction(…) or try_all(…), not `{result}`"
            )
        self._evidence = [p if isinstance(p, Tried) else named(p.theorem, self.id) for p in parts]
        self._owners.update({p: self for p in self._evidence if isinstance(p, Theorem)})
        return self._evidence

    @property
    def theorems(self) -> list[Theorem]:
        """One for each theorem that the claim's function returned."""
        try:
            return [part for part in self.evidence() if isinstance(part, Theorem)]
        except Cycle:
            raise
        except (Exception, SystemExit) as error:
            raise Unavailable(self) from error

    @property
    def theorem(self) -> Theorem:
        theorems = self.theorems
        if len(theorems) != 1:
            fix = "Choose with .theorems[i]." if theorems else "Only proofs can be built on."
            raise LogicError(f"{self.id} has {len(theorems)} theorems. {fix}")
        return theorems[0]

    def __call__(self, /, **values: object) -> Theorem:
        """An instance of the claim's theorem."""
        return self.theorem(**values)

    def for_all(self, *variables: Term) -> Theorem:
        return self.theorem.for_all(*variables)
