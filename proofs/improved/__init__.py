"""Better factors by the paper's own method. A file that `search` found names its command."""

from pathlib import Path

from checker import Audit, read_gadget

audit = Audit("improved", "Better gadgets for maximum agreement")

for path in sorted(Path(__file__).parent.glob("*.toml")):
    audit.gadget(read_gadget(path))
