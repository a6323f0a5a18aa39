"""Audit files: Python that declares claims. Loading one runs it."""

import importlib.machinery
import importlib.util
import itertools
import re
import sys
from contextlib import redirect_stdout
from pathlib import Path
from types import ModuleType

from checker.audit.audits import Audit
from checker.audit.plan import located
from checker.errors import InputError
from checker.formats.gadget_file import read_gadget

_serial = itertools.count()


class _FreshLoader(importlib.machinery.SourceFileLoader):
    def path_stats(self, path: str) -> dict[str, int]:
        # No bytecode cache: it goes by size and whole seconds, so it can miss an edited digit.
        raise OSError


def read_audits(path: Path) -> list[Audit]:
    """The audits that the file has at its top level."""
    module = _already_imported(path) or _execute(path)
    return list(dict.fromkeys(v for v in vars(module).values() if isinstance(v, Audit)))


def _already_imported(path: Path) -> ModuleType | None:
    """A file that another audit has imported must not declare its claims a second time."""
    module = sys.modules.get(path.stem)
    known = getattr(module, "__file__", None)
    return module if known and Path(known).resolve() == path.resolve() else None


def _execute(path: Path) -> ModuleType:
    name = f"_audit_{next(_serial)}"
    spec = importlib.util.spec_from_file_location(name, path, loader=_FreshLoader(name, str(path)))
    if spec is None or spec.loader is None:
        raise InputError(f"{path}: not a Python file")
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    # As for a script, the file's neighbours can be imported; last, so that they shadow nothing.
    if (folder := str(path.resolve().parent)) not in sys.path:
        sys.path.append(folder)
    try:
        with redirect_stdout(sys.stderr):
            spec.loader.exec_module(module)
    except (Exception, SystemExit) as error:
        raise InputError(located(error, str(path))) from None
    return module


def gadget_audit(path: Path) -> Audit:
    """A gadget file, as an audit with the gadget's standard claims."""
    gadget = read_gadget(path)
    audit = Audit(id_for(gadget.name), str(path))
    audit.gadget(gadget, "")
    for claim in audit.claims.values():
        claim.origin = str(path)
    return audit


def id_for(name: str) -> str:
    return re.sub(r"[^\w.+-]+", "-", name).strip(".+-") or "gadget"
