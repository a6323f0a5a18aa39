import sys

from checker.cli.main import start

sys.exit(start())
