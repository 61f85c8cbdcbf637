import pytest

from isopleth import Client
from isopleth.client import connection
from isopleth.client.addresses import Address
from isopleth.errors import InputError, UnavailableError
from tests.support.processes import free_port


@pytest.mark.parametrize(
    ("text", "target", "tls"),
    [
        ("127.0.0.1:7", "127.0.0.1:7", False),
        ("localhost", "localhost:50051", False),
        ("[::1]:7", "[::1]:7", False),
        ("grpcs://localhost:7/", "localhost:7", True),
        ("lab.example", "lab.example:50051", True),
        ("localhost.example:7", "localhost.example:7", True),
        ("grpc://lab.example:7", "lab.example:7", False),
    ],
)
def test_a_token_leaves_the_machine_unencrypted_only_on_request(text, target, tls):
    address = Address.parse(text)
    assert (str(address), address.needs_tls(authority_given=False)) == (target, tls)


@pytest.mark.parametrize("text", ["", ":7", "host:port", "host:99999", "https://host", "host:7/jobs", "::1"])
def test_what_is_no_address_is_refused(text):
    with pytest.raises(InputError, match="is not an address"):
        Address.parse(text)


def test_a_service_that_never_answered_is_soon_given_up(monkeypatch):
    monkeypatch.setattr(connection, "FIRST_PATIENCE", 0.2)
    with pytest.raises(
        UnavailableError, match=f"No answer from the service at {(address := f'127.0.0.1:{free_port()}')}"
    ):
        list(Client(address, "token").jobs())
