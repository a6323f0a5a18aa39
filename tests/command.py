"""Runs the command line in this process."""

import json
from typing import NamedTuple

from checker.cli.main import main


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def claims(self):
        return {claim["id"]: claim for claim in json.loads(self.out)["claims"]}

    @property
    def statuses(self):
        return {name: claim["status"] for name, claim in self.claims.items()}


def run(capsys, *arguments):
    try:
        status = main(list(map(str, arguments)))
    except SystemExit as stop:
        status = stop.code
    return Result(status, *capsys.readouterr())
