"""Text and numbers as a typeset report shows them."""

import re

from checker.logic.exact import Number

_KEPT = "\n\N{NO-BREAK SPACE}"


def printable(text: str) -> str:
    """Control characters could reorder the words around them, so they become spaces."""
    if text.replace("\n", "").isprintable():
        return text
    return "".join(c if c.isprintable() or c in _KEPT else " " for c in text)


def mathematical(text: str) -> str:
    """With the signs for a minus and a root: `(-3*sqrt(2)/2, 0)` becomes (−3√2/2, 0)."""
    rooted = re.sub(r"(?:(?<=[0-9])\*|\b)sqrt\(([0-9]+)\)", r"√\1", text)
    return re.sub(r"(?<![^\s(\[,=])-(?=[0-9√ ])", "−", rooted)


def readable(number: Number) -> str:
    return mathematical(str(number))


def tidy(value: object) -> str:
    """For a narrow caption, where a pair of numbers should stay on one line."""
    return re.sub(
        r"(\([^\s(),]+,) (?=[^\s(),]+\))", "\\1\N{NO-BREAK SPACE}", mathematical(str(value))
    )
