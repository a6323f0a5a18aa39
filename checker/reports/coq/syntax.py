"""Numbers, lists and users' text in Coq's syntax."""

from collections.abc import Iterable

from checker.errors import InputError
from checker.logic.exact import Rational

MAX_DIGITS = 4000
WIDTH = 100
_TOO_LARGE = 10**MAX_DIGITS


def rational(number: Rational, over: str = " # ") -> str:
    """A constant of Q, or with `over="/"` of R, that can stand as an argument."""
    if max(abs(number.numerator), number.denominator) >= _TOO_LARGE:
        raise InputError(
            f"its proof needs numbers of more than {MAX_DIGITS} digits. Use simpler fractions."
        )
    text = str(number).replace("/", over)
    return text if text.isdigit() else f"({text})"


def boolean(value: bool) -> str:
    return "true" if value else "false"


def listed(items: Iterable[str]) -> str:
    return f"[{'; '.join(items)}]"


def packed(items: Iterable[str]) -> str:
    """Indented lines, each with as many whole items as fit."""
    lines = [" "]
    for item in items:
        if lines[-1].strip() and len(lines[-1]) + len(item) >= WIDTH:
            lines.append(" ")
        lines[-1] += f" {item}"
    return "\n".join(lines)


def quoted(text: str) -> str:
    """`text` for a comment. It cannot end the comment or the quotation, or start a line."""
    safe = (c if c.isprintable() and c not in '"*\\' else f"\\u{{{ord(c):x}}}" for c in text)
    return f'"{"".join(safe)}"'
