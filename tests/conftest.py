import pytest


@pytest.fixture(scope="session")
def backing():
    """PostgreSQL, Garage and a two-node Ray, for the tests that are marked `cluster`."""
    from tests.support import services

    with services.backing() as servers:
        yield servers
