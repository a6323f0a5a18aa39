"""The `checker` command. Each module in `COMMANDS` adds its subcommands with `register`."""

import argparse
import gc
import importlib
import io
import os
import sys
from collections.abc import Sequence

from checker.errors import InputError, Undecided

COMMANDS = ["check", "reduce", "solve", "roundtrip", "search", "export", "new"]


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="checker",
        description="Check hardness reductions in learning theory.",
        epilog="Exit status: 0 every claim has the verdict it declares; 1 some claim does not;"
        " 2 bad usage or input; 3 nothing failed but something is undecided.",
    )
    commands = parser.add_subparsers(title="commands", required=True, metavar="COMMAND")
    for name in COMMANDS:
        importlib.import_module(f"checker.cli.{name}").register(commands)
    return parser


def start() -> int:
    """`main`, for a process of its own."""
    # Terms are shared and never freed, so searching old objects is wasted, also at exit.
    gc.set_threshold(20_000, 2, 1000)
    status = main()
    gc.freeze()
    return status


def main(arguments: Sequence[str] | None = None) -> int:
    # Reports are full of mathematical signs, whatever the locale.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    options = _parser().parse_args(arguments)
    try:
        status: int = options.run(options)
        sys.stdout.flush()
        return status
    except InputError as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    except Undecided as error:
        print(f"undecided: {error}", file=sys.stderr)
        return 3
    except KeyboardInterrupt:
        print("interrupted", file=sys.stderr)
        return 130
    except BrokenPipeError:
        # Otherwise Python reports the closed pipe again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
