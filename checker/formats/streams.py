"""Opens the text of a file or of standard input, plain or compressed."""

import gzip
import io
import lzma
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, TextIO

from checker.errors import InputError

MAX_CHARACTERS = 1_000_000_000
MAX_LINE = 50_000_000

_UNPACKERS: dict[bytes, Any] = {b"\x1f": gzip.open, b"\xfd": lzma.open}


def name_of(path: str | Path) -> str:
    return "standard input" if path == "-" else str(path)


@contextmanager
def open_text(path: str | Path, name: str) -> Iterator[TextIO]:
    """`-` is standard input. `name` is for messages."""
    try:
        with ExitStack() as stack:
            raw: Any = sys.stdin.buffer if path == "-" else stack.enter_context(open(path, "rb"))
            if unpack := _UNPACKERS.get(raw.peek(1)[:1]):
                raw = stack.enter_context(unpack(raw))
            # A comment in another encoding does no harm. Anywhere else the byte is refused.
            stream = io.TextIOWrapper(raw, encoding="utf-8-sig", errors="replace")
            stack.callback(stream.detach)
            yield stream
    except (EOFError, lzma.LZMAError, zlib.error, gzip.BadGzipFile):
        raise InputError(f"{name}: the compressed data is damaged or cut short") from None
    except OSError as error:
        raise InputError(f"{name}: cannot read it: {error.strerror}") from None


def check_size(name: str, characters: int, line_length: int) -> None:
    """For a reader that has taken `characters`, and its last line by `readline(MAX_LINE)`."""
    if characters > MAX_CHARACTERS or line_length >= MAX_LINE:
        raise InputError(
            f"{name}: more than the limit of {MAX_CHARACTERS:,} characters,"
            f" or of {MAX_LINE:,} in a line"
        )
