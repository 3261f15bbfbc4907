"""Who is asking, as the limits see it."""

from typing import NamedTuple

from starlette.types import Scope

from keypeg.web.hosting.addresses import client_address


class Client(NamedTuple):
    """A class is many players at one address. A script can be a new player for each request, so
    every limit on a player has a wider one on the address behind it."""

    address: str
    player: str

    @classmethod
    def of(cls, scope: Scope) -> "Client":
        return cls(address_of(scope), scope["state"]["player"])


def address_of(scope: Scope) -> str:
    return client_address((scope.get("client") or [""])[0])
