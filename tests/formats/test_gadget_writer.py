import random
from dataclasses import replace
from fractions import Fraction

import pytest

from checker import (
    MAX_E2_SAT,
    MAX_E3_SAT,
    Claims,
    Example,
    Gadget,
    InputError,
    encoding,
    read_gadget,
    sqrt,
    write_gadget,
)

PLAIN = Gadget("plain", MAX_E2_SAT, encoding("halfspace", threshold=2), [Example((1, 1), 1)])


def contents(gadget):
    maps = (gadget.encoding.hypotheses, gadget.encoding.setting)
    return gadget.name, gadget.source, maps, gadget.examples, gadget.claims, gadget.fresh


@pytest.mark.parametrize("seed", range(12))
def test_a_written_gadget_reads_back_the_same(tmp_path, seed):
    rng = random.Random(seed)
    weights = [1, 0, 7, Fraction(2, 3), 10**30]
    numbers = [*weights, -1, -sqrt(2) / 2, 1 + sqrt(3)]
    maps = rng.choice(
        [
            encoding("ball", radius_squared="n - 2"),
            encoding("halfspace", threshold=rng.choice(numbers)),
            encoding("rectangle"),
        ]
    )
    fresh = rng.randrange(2)
    examples = [
        Example(
            rng.choices(maps.values or numbers, k=maps.width * (3 + fresh)),
            rng.randrange(2),
            rng.choice(weights),
        )
        for _ in range(5)
    ]
    claims = Claims(rng.choice([None, 5]), rng.choice([None, 0]), Fraction(8, 7))
    gadget = Gadget(rng.choice(["g", "other"]), MAX_E3_SAT, maps, examples, claims, fresh)
    write_gadget(gadget, tmp_path / "g.toml")
    assert contents(read_gadget(tmp_path / "g.toml")) == contents(gadget)


@pytest.mark.parametrize("text", ['a"\nfresh = 1', "back\\slash", "é😀\x7f\x00", "a\rfresh = 1"])
def test_names_and_comments_stay_text(tmp_path, text):
    gadget = replace(PLAIN, name=text)
    write_gadget(gadget, tmp_path / "g.toml", comment=text)
    assert contents(read_gadget(tmp_path / "g.toml")) == contents(gadget)


@pytest.mark.parametrize(
    "change",
    [
        {"source": replace(MAX_E2_SAT, predicate=lambda literals: literals[0])},
        {"encoding": replace(PLAIN.encoding, decode=lambda block: block[0]["w"] > 0)},
        {"encoding": replace(PLAIN.encoding, shared=lambda n: {"threshold": 3})},
    ],
)
def test_a_gadget_that_would_come_back_changed_is_refused(tmp_path, change):
    with pytest.raises(InputError, match="only the built-in"):
        write_gadget(replace(PLAIN, **change), tmp_path / "g.toml")
    assert not list(tmp_path.iterdir())
