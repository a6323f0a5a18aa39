"""Gadget files: TOML in which nothing is ever executed."""

import re
import tomllib
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from decimal import Decimal
from pathlib import Path
from typing import Any

from checker.errors import InputError, suggestion
from checker.formats.text import read_text
from checker.learning.examples import Example
from checker.logic.numerals import read_decimal, read_expression
from checker.reductions.encodings import SETTINGS, encoding
from checker.reductions.gadget import Claims, Gadget
from checker.reductions.sources import SOURCES

MAX_BYTES = 2_000_000

_SETTING_KEYS = tuple(dict.fromkeys(SETTINGS.values()))
_KEYS = ("name", "source", "class", *_SETTING_KEYS, "fresh", "examples", "claims")


def read_gadget(path: str | Path) -> Gadget:
    """Raises `InputError` with the file, the line or key, the cause and a fix."""
    path = Path(path)
    text = read_text(path, MAX_BYTES)
    with _at(str(path)):
        return _gadget(_parse(text), path.stem)


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def _parse(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text, parse_float=Decimal)
    except (ValueError, ArithmeticError, RecursionError) as error:
        position = re.search(r"at line (\d+)", str(error))
        line = f" in `{text.split(chr(10))[int(position[1]) - 1].strip()[:80]}`" if position else ""
        raise InputError(
            f"not valid TOML: {error}{line}. Check the commas and brackets, and put names and"
            ' numbers such as "1/3" or "sqrt(2)" in straight quotes.'
        ) from None


def _table(value: Any, keys: Collection[str], required: Collection[str] = ()) -> Mapping[str, Any]:
    if not isinstance(value, dict):
        raise InputError(f"expected a table with the keys {', '.join(keys)}")
    for key in value:
        if key in _KEYS and key not in keys:
            raise InputError(f"the key {key!r} belongs at the top, before any [table]. Move it.")
        if key not in keys:
            raise InputError(f"unknown key {key!r}. {suggestion(key, keys)}")
    for key in required:
        if key not in value:
            raise InputError(f"the key {key!r} is missing. Add it.")
    return value


def _typed(
    table: Mapping[str, Any], key: str, kind: type, example: str, default: Any = None
) -> Any:
    value = table.get(key, default)
    if type(value) is not kind:
        raise InputError(f"{key}: expected something like {key} = {example}")
    return value


def _number(value: Any, key: str) -> Any:
    with _at(key):
        if isinstance(value, str):
            return read_expression(value, {})
        if type(value) in (int, Decimal):
            return read_decimal(Decimal(value))
        raise InputError('expected a number, such as 2, 0.5, "1/3" or "sqrt(2)"')


def _example(number: int, entry: Any) -> Example:
    with _at(f"example {number}"):
        table = _table(entry, ("point", "label", "weight"), required=("point", "label"))
        point = [_number(x, "point") for x in _typed(table, "point", list, "[1, -1]")]
        label = table["label"]
        return Example(
            point,
            label if isinstance(label, bool) else _number(label, "label"),
            _number(table.get("weight", 1), "weight"),
        )


def _gadget(document: dict[str, Any], stem: str) -> Gadget:
    # First, because a key typed below [claims] lands inside it and would seem to be missing.
    with _at("claims"):
        claimed = _table(document.get("claims", {}), ("satisfied", "unsatisfied", "factor"))
        claims = Claims(**{key: _number(value, key) for key, value in claimed.items()})
    table = _table(document, _KEYS, required=("source", "class", "examples"))
    source = _typed(table, "source", str, '"max-e2-sat"')
    if source not in SOURCES:
        raise InputError(f"unknown source {source!r}. {suggestion(source, SOURCES)}")
    setting = {
        key: table[key] if isinstance(table[key], str) else _number(table[key], key)
        for key in _SETTING_KEYS
        if key in table
    }
    entries = _typed(table, "examples", list, "[{ point = [1, 1], label = 1 }]")
    return Gadget(
        _typed(table, "name", str, '"my-gadget"', default=stem),
        SOURCES[source],
        encoding(_typed(table, "class", str, '"halfspace"'), **setting),
        [_example(number, entry) for number, entry in enumerate(entries, 1)],
        claims,
        _typed(table, "fresh", int, "1", default=0),
    )
