"""`reduce` on a million clauses, against PySAT only reading the same file."""

import random
import tempfile
from collections.abc import Iterator
from pathlib import Path

from tests.benchmarks.measure import Row, checker, python

_READ = "import sys; from pysat.formula import CNF; CNF(from_file=sys.argv[1])"


def _random_formula(folder, clauses):
    rng, variables, path = random.Random(1), clauses // 10, Path(folder, f"{clauses}.cnf")
    with path.open("w") as stream:
        stream.write(f"p cnf {variables} {clauses}\n")
        for _ in range(clauses):
            first, second = rng.sample(range(1, variables + 1), 2)
            stream.write(f"{first * rng.choice((1, -1))} {second * rng.choice((1, -1))} 0\n")
    return path


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        million, output = _random_formula(folder, 10**6), Path(folder, "sample.svm")
        reading = python("-c", _READ, million)
        for name in ("monomial", "ball"):
            run = checker("reduce", name, million, "-o", output)
            what = f"`reduce {name}`, 1,000,000 clauses"
            yield Row(what, run, "PySAT, only reading them", reading, "at most 5×, under 1 GB")
        larger = checker("reduce", "ball", _random_formula(folder, 4 * 10**6), "-o", output)
        yield Row("`reduce ball`, 4,000,000 clauses", larger, "1,000,000 clauses", run, "about 4×")
