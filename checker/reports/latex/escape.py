"""Any text as ASCII LaTeX that pdflatex sets with amsmath and amssymb alone."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby

from pylatexenc.latexencode import get_builtin_uni2latex_dict

from checker.reports.typography import mathematical, printable

_MATH = r"\ensuremath{"
# pylatexenc's commands for these need more packages, or another font encoding.
_UNAVAILABLE = "«»ÐÞðþĄąĐđĘęĮįŉŊŋŲųƕƞΐϒ‚„↜↝⇅⇵∟∯∰∱∻∾≆≋≌≙≛≸≹⊧⊫⊶⊷⊹⊾⋘⋙⋨⋰⌆⌕⨏⨖"
_CAPITALS_ONLY = re.compile(r"\\math(bb|scr|cal)\{[^A-Z]")
_OWN = {
    "|": "$|$",
    "`": r"\`{}",
    "¬": r"$\neg$",
    "·": r"$\cdot$",
    "×": r"$\times$",
    "÷": r"$\div$",
    "µ": r"$\mu$",
    "√": r"$\surd$",
    "′": "${}'$",
    "…": r"\dots{}",
    "←": r"$\leftarrow$",
    "→": r"$\to$",
    "⊨": r"$\models$",
    "⁄": "/",
    "✓": r"$\checkmark$",
}
_SCRIPTS = {"<super>": "^", "<sub>": "_"}
_LETTER = "A-Za-zÀ-ɏ"
_FORMULA = re.compile(
    rf"""( √[0-9]+
         | (?<![{_LETTER}'’.\\_]) (?: [b-zB-HJ-OQ-Z] | [aAIP](?=[′²³¹⁰-ₜᵢⱼ]) )
           (?![{_LETTER}0-9_] | \.[a-z])
    )""",
    re.VERBOSE,
)


class Tex(str):
    """LaTeX that needs no escaping."""


def escape(value: object) -> Tex:
    """As prose: a lone letter is a variable, a minus is no hyphen, and a root has its bar."""
    if isinstance(value, Tex):
        return value
    text = mathematical(_one_line(str(value)))
    pieces: list[str] = []
    for position, part in enumerate(_FORMULA.split(text)):
        if position % 2 == 0:
            pieces += _pieces(part)
        else:
            pieces.append(rf"$\sqrt{{{part[1:]}}}$" if part.startswith("√") else f"${part}$")
    return _joined(pieces)


def literally(text: str) -> Tex:
    return _joined(_pieces(_one_line(text)))


def _one_line(text: str) -> str:
    return unicodedata.normalize("NFC", re.sub(r"\s+", " ", printable(text)))


def _joined(pieces: Iterable[str]) -> Tex:
    runs = groupby(pieces, key=lambda piece: piece.startswith("$"))
    result = "".join(
        f"${' '.join(piece[1:-1] for piece in run)}$" if is_math else "".join(run)
        for is_math, run in runs
    )
    # A script sits on the letter before it, and two hyphens stay two.
    result = re.sub(r"(?<=[$ ][A-Za-z]) \{\}(?=[_^'])", "", result)
    return Tex(re.sub(r"-(?=-)", "-{}", result))


def _pieces(text: str) -> Iterator[str]:
    """Each is either text or one formula between dollar signs."""
    for script, run in groupby(text, key=_script):
        if script:
            plain = unicodedata.normalize("NFKC", "".join(run))
            yield f"${{}}{script}{{{''.join(map(_in_math, plain))}}}$"
        else:
            yield from map(_character, run)


def _script(character: str) -> str | None:
    return _SCRIPTS.get(unicodedata.decomposition(character).partition(" ")[0])


def _in_math(character: str) -> str:
    command = _character(character)
    if command.startswith("$"):
        return f"{command[1:-1]} "
    return command if command == character else rf"\text{{{command}}}"


@cache
def _character(character: str) -> str:
    if character in _OWN:
        return _OWN[character]
    code, plain = ord(character), unicodedata.normalize("NFKC", character)
    command: str = "" if character in _UNAVAILABLE else get_builtin_uni2latex_dict().get(code, "")
    if command.startswith(_MATH) and command.endswith("}") and not _CAPITALS_ONLY.search(command):
        return f"${command.removeprefix(_MATH)[:-1].replace('mathscr', 'mathcal')}$"
    if command and (code < 0x250 or 0x370 <= code < 0x400 or 0x2010 <= code < 0x2030):
        return f"{command}{{}}" if re.search(r"\\[A-Za-z]+$", command) else command
    if character.isascii():
        return character
    if plain != character:
        return rf"\mbox{{{literally(plain)}}}"
    return rf"\texttt{{[U+{code:04X}]}}"
