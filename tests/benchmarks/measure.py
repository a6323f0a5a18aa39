"""Times whole commands, so that start-up counts on both sides of a comparison."""

import os
import statistics
import subprocess
import sys
import time
from typing import NamedTuple

# Installed libraries come with their bytecode, so the checker may keep its own too.
_ENVIRONMENT = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}


class Run(NamedTuple):
    seconds: float
    megabytes: float
    """The peak of the largest single process."""


class Row(NamedTuple):
    what: str
    ours: Run
    against: str
    theirs: Run
    target: str = ""


def python(*arguments, repeats=3, statuses=(0,)):
    """The median time of `python ARGUMENTS`."""
    runs = [_once([sys.executable, *map(str, arguments)], statuses) for _ in range(repeats)]
    return Run(statistics.median(run.seconds for run in runs), max(run.megabytes for run in runs))


def checker(*arguments, **options):
    return python("-m", "checker", *arguments, **options)


def _once(command, statuses):
    start = time.perf_counter()
    quiet = subprocess.DEVNULL
    process = subprocess.Popen(command, stdout=quiet, stderr=quiet, env=_ENVIRONMENT)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in statuses:
        raise RuntimeError(f"{' '.join(command)} ended with status {process.returncode}")
    return Run(seconds, usage.ru_maxrss / 1024)
