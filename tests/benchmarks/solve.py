"""`solve` on the samples of random formulas, against z3's `Optimize` and PySAT's RC2.

Each row is the mean over the first three seeds. A baseline that runs out of time counts with the
time that it was given, which understates the ratio.
"""

import signal
import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path

from checker.formats.sample_writer import write_sample
from tests.benchmarks import solve_baselines
from tests.benchmarks.measure import Row, Run, checker, python
from tests.learning.gadget_samples import halfspace_sample, monomial_sample, random_clauses

_SAMPLES = {"halfspace": halfspace_sample, "monomial": monomial_sample}


def _mean(runs):
    seconds, megabytes = zip(*runs, strict=True)
    return Run(statistics.mean(seconds), max(megabytes))


def _compare(folder, name, variables, clauses, baselines):
    paths = [Path(folder, f"{seed}.svm") for seed in range(3)]
    for seed, path in enumerate(paths):
        write_sample(_SAMPLES[name](variables, random_clauses(variables, clauses, seed)), path)
    what = f"`solve --class {name}`, {variables} variables and {clauses} clauses"
    ours = _mean(checker("solve", path, "--class", name) for path in paths)
    once = {"repeats": 1, "statuses": (0, -signal.SIGALRM)}
    for against, (engine, *options), target in baselines:
        runs = (python(solve_baselines.__file__, engine, path, *options, **once) for path in paths)
        yield Row(what, ours, against, _mean(runs), target)


def rows() -> Iterator[Row]:
    limit = f"stopped at {solve_baselines.GIVE_UP_SECONDS} s"
    z3 = [
        (f"z3 `Optimize`, {limit}", ["z3"], "at least 10× as fast"),
        ("the same with equal examples merged first", ["z3", "merge"], ""),
    ]
    rc2 = [(f"PySAT's RC2 with equal examples merged, {limit}", ["rc2", "merge"], "no slower")]
    with tempfile.TemporaryDirectory() as folder:
        yield from _compare(folder, "halfspace", 15, 50, z3)
        yield from _compare(folder, "monomial", 15, 50, rc2)
        yield from _compare(folder, "monomial", 40, 200, rc2)
        yield from _compare(folder, "monomial", 50, 250, rc2)
