import pytest

from fcarec.errors import IN_COMMAND
from tests.importing.support import Place


@pytest.fixture
def place(tmp_path):
    return Place(tmp_path)


@pytest.fixture(autouse=True)
def flags():
    """Messages spell options as the commands do."""
    before = IN_COMMAND.set(True)
    yield
    IN_COMMAND.reset(before)
