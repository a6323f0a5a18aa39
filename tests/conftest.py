from functools import partial

import pytest

from checker import check
from tests.command import run


@pytest.fixture(scope="session")
def everything():
    """The report of `all`."""
    return check()


@pytest.fixture
def checker(capsys, tmp_path, monkeypatch):
    """The command line, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return partial(run, capsys)
