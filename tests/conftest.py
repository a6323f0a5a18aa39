import pytest

from checker import check


@pytest.fixture(scope="session")
def everything():
    """The report of `all`."""
    return check()
