import pytest

from tests.support import containers


@pytest.fixture
def machine():
    with containers.machine() as here:
        yield here
