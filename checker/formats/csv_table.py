"""CSV as named columns of text, and the values that a column holds."""

import csv
import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from unicodedata import normalize

from checker.errors import InputError
from checker.formats.sample_cells import MAX_VALUES, error_at, is_missing, meaning, number_in, shown
from checker.logic.exact import Number, Rational, Surd

MAX_CATEGORIES = 1000

_DECIMAL_COMMA = re.compile(r"[-+−]?[0-9]+,[0-9]+([eE][-+]?[0-9]+)?")
_GROUPED = re.compile(r"[-+−]?[1-9][0-9]{0,2}[.,][0-9]{3}")


@dataclass
class Column:
    file: str
    name: str
    cells: Sequence[str]
    lines: Sequence[int]

    def error(self, text: str, cause: str) -> InputError:
        line = self.lines[self.cells.index(text)]
        return error_at(self.file, line, f"column {shown(self.name)}: {cause}")

    def values(self) -> dict[str, Number | str]:
        """The meaning of each distinct cell: numbers throughout, or categories throughout."""
        values: dict[str, Number | str] = {}
        for text in dict.fromkeys(self.cells):
            try:
                number = number_in(text)
            except InputError as error:
                raise self.error(text, str(error)) from None
            if is_missing(text):
                raise self.error(text, "a value is missing. Fill it in or delete the row.")
            if number is None and not text[0].isalpha():
                raise self.error(
                    text, f"cannot read {shown(text)}. Write a plain number, as 1234.5"
                )
            values[text] = text if number is None else number
        words = [text for text, value in values.items() if isinstance(value, str)]
        if all(meaning(word) in (0, 1) for word in words):
            return values | {word: meaning(word) for word in words}
        if len(words) < len(values):
            raise self.error(words[0], f"{shown(words[0])} is not a number, as the others are")
        if len(words) > MAX_CATEGORIES or len(words) == len(self.cells) > 10:
            raise self.error(
                words[-1], f"{len(words):,} different texts are names, not categories. Delete it."
            )
        spellings: dict[str, str] = {}
        for word in words:
            first = spellings.setdefault(normalize("NFKC", word).casefold().rstrip("."), word)
            if first != word:
                raise self.error(
                    word, f"is {shown(word)} the same as {shown(first)}? Spell them alike or apart."
                )
        return values

    def weights(self) -> list[Rational]:
        weights = {}
        for text, value in self.values().items():
            if isinstance(value, str | Surd) or value < 0:
                raise self.error(text, f"a weight is a rational from 0 up, not {shown(text)}")
            weights[text] = value
        return [weights[text] for text in self.cells]


def read_columns(name: str, lines: Iterator[tuple[int, str]]) -> list[Column]:
    """Without a header they are called x1, x2, …."""
    numbers, records, delimiter = _records(name, lines)
    header = records[0] if _has_header(records) else ()
    if header:
        del records[0], numbers[0]
    names = header or [f"x{index + 1}" for index in range(len(records[0]))]
    every_column = zip(*records, strict=True) if records else [()] * len(names)
    columns = [Column(name, *each, numbers) for each in zip(names, every_column, strict=True)]
    _read_decimal_commas(columns, delimiter)
    return columns


def _records(
    name: str, lines: Iterator[tuple[int, str]]
) -> tuple[list[int], list[Sequence[str]], str]:
    """The line numbers and the cells of the rows that are not empty, and the delimiter."""
    line, first = next(lines)
    unquoted = re.sub(r'"[^"]*"', "", first)
    delimiter = next((mark for mark in "\t;" if mark in unquoted.rstrip()), ",")
    if not first.startswith("sep="):  # Excel's way to name the delimiter
        lines = chain([(line, first)], lines)

    def texts() -> Iterator[str]:
        nonlocal line
        for line, text in lines:  # noqa: B007
            yield text

    numbers: list[int] = []
    records: list[Sequence[str]] = []
    try:
        for cells in csv.reader(texts(), delimiter=delimiter, skipinitialspace=True):
            record = list(map(sys.intern, map(str.strip, cells)))
            if not any(record):
                continue
            while not record[-1] and len(record) > (len(records[0]) if records else 0):
                record.pop()
            if records and len(record) != len(records[0]):
                raise error_at(
                    name,
                    line,
                    f"{len(record)} value(s), but line {numbers[0]} has {len(records[0])}. Give"
                    " each row of a CSV sample as many, and start any title or remark with #.",
                )
            numbers.append(line)
            records.append(record)
            if len(records) * len(record) > MAX_VALUES:
                raise error_at(name, line, f"past the limit of {MAX_VALUES:,} values")
    except csv.Error as error:
        raise error_at(name, line, f"not CSV: {error}. Check the quotes.") from None
    if not records or len(records[0]) < 2:
        raise error_at(
            name,
            numbers[0] if numbers else line,
            "expected LIBSVM, as `+1 3:0.5`, or CSV with commas, semicolons or tabs between the"
            " features and the label",
        )
    return numbers, records, delimiter


def _has_header(records: Sequence[Sequence[str]]) -> bool:
    """A header has a word that is new to its column: a last one, or one above a number."""

    def is_word(text: str) -> bool:
        return isinstance(meaning(text), str) and not _DECIMAL_COMMA.fullmatch(text)

    first, second = records[0], records[min(1, len(records) - 1)]
    return any(
        text[:1].isalpha()
        and is_word(text)
        and not is_missing(text)
        and (index == len(first) - 1 or not is_word(second[index]))
        and all(record[index] != text for record in records[1:])
        for index, text in enumerate(first)
    )


def _read_decimal_commas(columns: Sequence[Column], delimiter: str) -> None:
    """Rewrites `0,5` as `0.5`, unless a mark in the file might be one that groups thousands."""
    cells = [(column, text) for column in columns for text in dict.fromkeys(column.cells)]
    commas = [cell for cell in cells if _DECIMAL_COMMA.fullmatch(cell[1])]
    if not commas:
        return
    doubtful = [cell for cell in cells if "." in cell[1] and meaning(cell[1]) != cell[1].lower()]
    if delimiter != ";" and all(_GROUPED.fullmatch(text) for _, text in commas):
        doubtful = commas
    for column, text in doubtful:
        raise column.error(
            text,
            f"cannot tell whether {shown(text)} has decimals or grouped thousands. Use decimal"
            " points throughout, and no grouping.",
        )
    for column in columns:
        column.cells = [
            text.replace(",", ".") if _DECIMAL_COMMA.fullmatch(text) else text
            for text in column.cells
        ]
