"""A bundled audit with one piece of text changed."""

import importlib
import itertools
import shutil

from checker.audit.library import bundled_folder

_copies = itertools.count()


def edited_audit(tmp_path, monkeypatch, prefix, file, old, new):
    package = f"edited_proofs_{next(_copies)}"
    ignored = shutil.ignore_patterns("__pycache__")
    shutil.copytree(bundled_folder("proofs"), tmp_path / package, ignore=ignored)
    path = tmp_path / package / prefix / file
    text = path.read_text(encoding="utf-8")
    assert text.count(old) == 1, f"{old!r} is in {file} {text.count(old)} times, not once"
    path.write_text(text.replace(old, new), encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    return importlib.import_module(f"{package}.{prefix}").audit
