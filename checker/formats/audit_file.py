"""Audit files: Python that declares claims. Loading one runs it."""

import importlib
import importlib.util
import os
import re
import runpy
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from types import ModuleType

from checker.audit.audits import Audit
from checker.audit.plan import located
from checker.errors import InputError
from checker.formats.gadget_file import read_gadget_file


class AuditFiles:
    """Loads files for one run. A file may import its neighbours, and each is run once; but nothing
    is kept from an earlier run, so an edit is never missed, and two folders never mix."""

    def __init__(self) -> None:
        self._modules: dict[Path, dict[str, ModuleType]] = {}

    def load(self, file: Path) -> list[Audit]:
        """The audits at the top level of a Python file, or the audit of a gadget file."""
        if file.suffix != ".py":
            return [gadget_audit(file)]
        if not file.is_file():
            raise InputError(f"{file}: no such file")
        path = file.resolve()
        root = next(folder for folder in path.parents if not (folder / "__init__.py").exists())
        try:
            with self._inside(root), redirect_stdout(sys.stderr):
                names = _run(path, root)
        except (Exception, SystemExit) as error:
            raise InputError(located(error, str(file))) from None
        return list(dict.fromkeys(value for value in names.values() if isinstance(value, Audit)))

    @contextmanager
    def _inside(self, root: Path) -> Iterator[None]:
        earlier, search_path = _take_modules(root), list(sys.path)
        wrote_bytecode = sys.dont_write_bytecode
        sys.modules.update(self._modules.get(root, {}))
        # Last, so that a user's random.py shadows nothing.
        sys.path.append(str(root))
        # Bytecode is matched by size and whole seconds, so it can miss an edited digit.
        sys.dont_write_bytecode = True
        importlib.invalidate_caches()
        try:
            yield
        finally:
            sys.dont_write_bytecode = wrote_bytecode
            sys.path[:] = search_path
            self._modules[root] = _take_modules(root)
            sys.modules.update(earlier)


def _take_modules(root: Path) -> dict[str, ModuleType]:
    """Removes and returns the modules that were imported from `root`."""

    def is_from_root(name: str, module: ModuleType) -> bool:
        top, file = name.partition(".")[0], vars(module).get("__file__")
        return top != "checker" and str(file).startswith(
            (f"{root / top}.py", f"{root / top}{os.sep}")
        )

    modules = [(name, m) for name, m in sys.modules.items() if isinstance(m, ModuleType)]
    return {name: sys.modules.pop(name) for name, module in modules if is_from_root(name, module)}


def _run(path: Path, root: Path) -> Mapping[str, object]:
    parts = [part for part in path.relative_to(root).with_suffix("").parts if part != "__init__"]
    spec = None if "." in "".join(parts) else importlib.util.find_spec(parts[0])
    if spec and spec.origin and root in Path(spec.origin).resolve().parents[:2]:
        return vars(importlib.import_module(".".join(parts)))
    # No neighbour can import a file whose name is taken, or has a dot.
    return runpy.run_path(str(path))


def gadget_audit(path: Path) -> Audit:
    """A gadget file, as an audit with the gadget's standard claims."""
    gadget = read_gadget_file(path)
    audit = Audit(id_for(gadget.name), str(path))
    audit.gadget(gadget, "")
    for claim in audit.claims.values():
        claim.origin = str(path)
    return audit


def id_for(name: str) -> str:
    return re.sub(r"[^\w.+-]+", "-", name).strip(".+-") or "gadget"
