import json
import lzma
import re
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from checker.cli import progress
from checker.cli.main import main


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def as_json(capsys, *arguments, status=0):
    assert main([*arguments, "--format", "json"]) == status
    return json.loads(capsys.readouterr().out)


def test_reduce_reports_the_size_and_the_offset(capsys):
    result = as_json(capsys, "reduce", "ball", "weighted.wcnf", "-o", "s.svm")
    assert (result["dimension"], result["total_weight"], result["offset"]) == (4, "175", "-2")
    assert len(Path("s.svm").read_text().splitlines()) == 175


def test_reduce_from_compressed_standard_input():
    command = [sys.executable, "-m", "checker", "reduce", "monomial", "-", "-o", "s.csv"]
    done = subprocess.run(command, input=lzma.compress(b"3 1 -2 0\n"), capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"6 examples in dimension 4, total weight 30" in done.stdout
    assert Path("s.csv").read_text().endswith("\n0,0,0,0,1,15\n")


@pytest.mark.parametrize(
    ("reduction", "instance", "source", "sample"),
    [
        ("ball", "instances/small.cnf", "9", "49"),
        ("monomial", "small.cnf", "9", "89"),
        ("halfspace", "weighted.wcnf", "21", "123"),
    ],
)
def test_optima(capsys, reduction, instance, source, sample):
    result = as_json(capsys, "roundtrip", reduction, instance)
    assert (result["source_optimum"], result["sample_optimum"]) == (source, sample)


@pytest.mark.parametrize(
    ("reduction", "instance", "solvable"),
    [
        ("three-term-dnf", "petersen.col", True),
        ("three-term-dnf", "k4.col", False),
        ("two-halfspaces", "fano.hgr", False),
    ],
)
def test_colourings(capsys, reduction, instance, solvable):
    result = as_json(capsys, "roundtrip", reduction, instance)
    assert result["source_solvable"] is result["sample_consistent"] is solvable


def test_the_text_gives_the_relation_in_terms_of_the_file(capsys):
    assert main(["roundtrip", "ball", "weighted.wcnf"]) == 0
    text = capsys.readouterr().out
    assert "with offset -2" in text
    assert re.search(r"confirmed .* = 4·m \+ \(opt \+ 2\), where m = 25, opt = 21", text)


def test_out_of_time_is_status_3(capsys):
    result = as_json(capsys, "roundtrip", "ball", "small.cnf", "--timeout", "1e-9", status=3)
    assert (result["status"], result["sample_optimum"]) == ("undecided", None)


def test_a_gadget_that_proves_nothing_is_status_1(capsys):
    Path("idle.toml").write_text(
        'source = "max-e2-sat"\nclass = "halfspace"\nthreshold = 2\n'
        "examples = [{ point = [1, 1], label = 1 }]\n"
    )
    assert main(["roundtrip", "idle.toml", "small.cnf"]) == 1
    assert re.search("FAILED +no factor", capsys.readouterr().out)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("ball three-sat.cnf -o s.svm", "three-sat.cnf, line 4: this constraint has 3"),
        ("three-term-dnf fano.hgr -o s.svm", "fano.hgr, line 4: this edge has 3"),
        ("ball k4.col -o s.svm", "takes a formula"),
        ("ball missing.cnf -o s.svm", "No such file"),
        ("ball missing.cnf -o s.txt", "end the name with"),
        ("ball small.cnf -o nowhere/s.svm", "cannot write it"),
    ],
)
def test_bad_input_is_status_2_and_writes_nothing(capsys, arguments, message):
    assert main(["reduce", *arguments.split()]) == 2
    out, err = capsys.readouterr()
    assert message in err
    assert (out, list(Path().iterdir())) == ("", [])


def test_the_instance_is_never_overwritten():
    Path("f.wcnf").write_text("1 1 2 0\n")
    assert main(["roundtrip", "ball", "f.wcnf", "-o", "./f.wcnf"]) == 2
    assert Path("f.wcnf").read_text() == "1 1 2 0\n"


def test_a_long_run_names_its_stage(monkeypatch):
    heard = threading.Event()

    class Listener:
        def write(self, text):
            if text.endswith("s: solving"):
                heard.set()

        def flush(self):
            pass

    monkeypatch.setattr(progress, "FIRST_REPORT_SECONDS", 0.01)
    monkeypatch.setattr(sys, "stderr", Listener())
    with progress.progress("reading") as begin:
        begin("solving")
        assert heard.wait(60)


def test_the_manuals_python_example():
    manual = (Path(__file__).parents[2] / "docs" / "instances.md").read_text(encoding="utf-8")
    exec(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1], {})
    assert Path("sample.svm").is_file()
