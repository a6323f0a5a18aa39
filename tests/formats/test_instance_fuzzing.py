"""Damaged instance files are read or refused, and never crash.

For a longer search: python -m tests.formats.test_instance_fuzzing SECONDS
"""

import gzip
import itertools
import lzma
import random
import re
import sys
import tempfile
import time
from pathlib import Path
from unittest import mock

from checker.errors import InputError
from checker.formats.formula_file import read_formula
from checker.formats.graph_file import read_hypergraph
from checker.formats.instance_text import InstanceText
from checker.reductions.apply import reduce
from tests import sample_reductions as known

STARTS = [
    "c a\np cnf 3 3\n1 -2 0\n2 3 0\n-1 0\n%\n0\n",
    "p cnf 3 80\n" + "1 -2 0\n2 3 0\n" * 40,
    "p wcnf 3 80 9\n" + "4 1 -2 0\n8 3 0\n" * 40,
    "p cnf 4 80\n" + "x 1 2 3 0\nx-1 4 0\n" * 40,
    "3 1 2 0\n0.5 -1 0\n",
    "p edge 4 3\nn 1 2\ne 1 2\ne 2 3 5\ne 4 4\n",
    "p hs 4 2\n1 2 3\n3 4\n",
    "% a\n2 3 11\n5 1 2\n6 1 2 3\n1\n1\n1\n",
]
WORDS = [
    *["0", "-0", "00", "1", "-1", "2", "7", "1e3", "1e-999", "1/2", "inf", "sNaN", "²", "٣"],
    *"-+.xhpcenf%#_",
    *["cnf", "wcnf", "edge", "", " ", "\n", "\r", "\t", "\f", "\0", "\ufeff", "\u2028", "\x1f"],
    *["9" * 18, "9" * 19, "-9223372036854775808", "9" * 5000, "20000000"],
]


def damaged(seed):
    rng = random.Random(seed)
    pieces = re.split(r"(\s)", rng.choice(STARTS))
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(pieces) + 1) if rng.random() < 0.7 else rng.randrange(10)
        pieces[at : at + rng.choice((0, 1, 1, 1, 4, 1000))] = rng.choices(
            WORDS, k=rng.randint(0, 2)
        )
    pack = rng.choice([bytes] * 18 + [gzip.compress, lambda raw: lzma.compress(raw, preset=0)])
    content = bytearray(pack("".join(pieces).encode()))
    if content and rng.random() < 0.15:
        content[rng.randrange(len(content))] = rng.randrange(256)
    return bytes(content)


def outcome(run, *arguments):
    try:
        return run(*arguments)
    except InputError as error:
        return str(error)


def check(seed, path):
    """Returns how many of the two readers took the file."""
    path.write_bytes(damaged(seed))
    formula, graph = outcome(read_formula, path), outcome(read_hypergraph, path)
    with mock.patch.object(InstanceText, "take", return_value=None):
        word_by_word = outcome(read_formula, path)
    assert formula == word_by_word or type(formula) is type(word_by_word) is str, seed
    for instance, reduction in [
        (formula, known.PARITY if getattr(formula, "parity", False) else known.BALL),
        (graph, known.TWO_HALFSPACES),
    ]:
        result = instance if isinstance(instance, str) else outcome(reduce, reduction, instance)
        if isinstance(result, str):
            assert result.startswith(str(path)), seed
            assert len(result) < 600, seed
        else:
            for row in itertools.islice(result.sample, 50):
                assert all(0 <= index < result.sample.dimension for index in row.entries), seed
    return sum(not isinstance(instance, str) for instance in (formula, graph))


def test_seeded_damage(tmp_path):
    taken = sum(check(seed, tmp_path / "instance") for seed in range(1500))
    assert 50 < taken < 1000


if __name__ == "__main__":
    end = time.monotonic() + float(sys.argv[1])
    with tempfile.TemporaryDirectory() as folder:
        for seed in itertools.takewhile(lambda _: time.monotonic() < end, itertools.count()):
            try:
                check(seed, Path(folder, "instance"))
            except Exception:
                print(f"seed {seed}: {damaged(seed)[:300]!r}")
                raise
    print(f"{seed + 1} damaged files, no fault")
