"""Whose token a call carries."""

import hashlib
import hmac
import re

from isopleth.errors import AuthenticationError, InputError
from isopleth_services.settings import Settings

DEFAULT_OWNER = "default"
SHORTEST_EXPOSED_TOKEN = 16


class Tokens:
    """Jobs belong to a token's name. One name may have several tokens, so that a token can be replaced."""

    def __init__(self, settings: Settings, exposed: bool) -> None:
        named = _read(settings)
        if not named:
            raise InputError("The gateway needs a token. Set ISOPLETH_TOKEN, or ISOPLETH_TOKENS to NAME=TOKEN,...")
        if exposed and min(map(len, named)) < SHORTEST_EXPOSED_TOKEN:
            raise InputError(f"Beyond loopback, every token needs at least {SHORTEST_EXPOSED_TOKEN} characters.")
        self.owners = frozenset(named.values())
        self._digests = [(_digest(f"Bearer {token}"), name) for token, name in named.items()]

    def owner_of(self, authorization: str) -> str:
        """Digests are of one length and all are compared, so the time taken says nothing about any token."""
        offered = _digest(authorization)
        matches = [name for digest, name in self._digests if hmac.compare_digest(digest, offered)]
        if not matches:
            raise AuthenticationError("The service does not accept this token.")
        return matches[0]


def _read(settings: Settings) -> dict[str, str]:
    """Names by token. No message quotes an entry, since a malformed one may be a bare token."""
    entries = settings.tokens.get_secret_value().replace(",", " ").split()
    single = settings.token.get_secret_value().strip()
    named = {single: DEFAULT_OWNER} if single else {}
    for number, entry in enumerate(entries, start=1):
        if not (found := re.fullmatch(r"([\w.@-]{1,64})=([!-~]+)", entry, re.ASCII)):
            raise InputError(f"Entry {number} of ISOPLETH_TOKENS is not NAME=TOKEN.")
        if named.setdefault(found[2], found[1]) != found[1]:
            raise InputError(f"Entry {number} of ISOPLETH_TOKENS repeats the token of another name.")
    return named


def _digest(text: str) -> bytes:
    return hashlib.sha256(text.encode(errors="replace")).digest()
