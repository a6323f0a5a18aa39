"""Makes proofs/ importable under this package's name: from beside it in a wheel, and from the top
of the tree in a checkout."""

from pathlib import Path

_here = Path(__file__).parent
ROOT = _here if (_here / "proofs").is_dir() else _here.parents[1]
__path__ = [str(ROOT)]
