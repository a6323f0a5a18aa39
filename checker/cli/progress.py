"""Tells the user, on standard error, what a long run is doing."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

FIRST_REPORT_SECONDS = 3.0
_MAX_PAUSE_SECONDS = 30.0


@contextmanager
def progress(stage: str) -> Iterator[Callable[[str], None]]:
    """Gives a function that names the next stage. A short run prints nothing."""
    start, done = time.monotonic(), threading.Event()

    def begin(next_stage: str) -> None:
        nonlocal stage
        stage = next_stage

    def report() -> None:
        pause = FIRST_REPORT_SECONDS
        while not done.wait(pause):
            print(f"{time.monotonic() - start:.0f} s: {stage}", file=sys.stderr, flush=True)
            pause = min(pause * 1.5, _MAX_PAUSE_SECONDS)

    reporter = threading.Thread(target=report, daemon=True)
    reporter.start()
    try:
        yield begin
    finally:
        done.set()
        reporter.join()
