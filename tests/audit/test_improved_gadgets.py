import re
from pathlib import Path

import pytest

from checker import read_gadget

ROOT = Path(__file__).parents[2]
FILES = sorted((ROOT / "proofs" / "improved").glob("*.toml"))
DOCS = (ROOT / "docs" / "search.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_the_docs_give_the_factor_that_a_file_claims(path):
    gadget = read_gadget(path)
    assert re.search(rf"\b{gadget.claims.factor}\b", DOCS)
    if path.stem != "monomial-unpadded":
        command = f"--source {gadget.source.name} --class {gadget.encoding.hypotheses.name}"
        assert path.read_text(encoding="utf-8").startswith(f"# Found by: checker search {command}")


def test_the_python_example(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    code = re.search(r"```python\n(.*?)```", DOCS, re.DOTALL)[1]
    exec(code, {})
    assert f"# {capsys.readouterr().out}" in code
    assert len(read_gadget("ball.toml").examples) > 1
