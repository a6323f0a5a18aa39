"""Prints the table in docs/performance.md."""

import importlib
import pkgutil
import sys
from pathlib import Path

modules = pkgutil.iter_modules([str(Path(__file__).parent)])
topics = sys.argv[1:] or [module.name for module in modules if module.name != "__main__"]

print("| Job | Time | Memory | Against | Its time | Ratio | Target |")
print("|---|---|---|---|---|---|---|")
for topic in topics:
    for row in getattr(importlib.import_module(f"tests.benchmarks.{topic}"), "rows", list)():
        ours, theirs = row.ours.seconds, row.theirs.seconds
        ratio = (
            f"{ours / theirs:.1f}× as long" if ours > theirs else f"{theirs / ours:.1f}× as fast"
        )
        cells = [row.what, f"{ours:.2f} s", f"{row.ours.megabytes:.0f} MB", row.against]
        print("|", " | ".join([*cells, f"{theirs:.2f} s", ratio, row.target]), "|", flush=True)
