"""Rate limits on the API of a shared server."""

from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from keypeg.web.hosting.addresses import THIS_MACHINE
from keypeg.web.hosting.clients import Client
from keypeg.web.hosting.guard import is_api
from keypeg.web.hosting.problems import BusyError, problem
from keypeg.web.hosting.site import Site

PLAYER_BURST, PLAYER_RATE = 300, 20
ADDRESS_BURST, ADDRESS_RATE = 5000, 250
# What an address may create at once, and then in an hour, so that none fills the store alone.
CREATIONS = {"game": (2000, 2000), "room": (500, 30), "word list": (100, 6)}
# Creating something counts as this many requests. So does asking for what is not there, which
# may be a guess at a room's short code.
COSTLY = 10
_COSTLY_STATUSES = (201, 404)
_REMEMBERED = 20_000


class Allowances:
    """A token bucket for each name: `burst` requests at once, and then `rate` a second."""

    def __init__(self, burst: int, rate: float) -> None:
        self._burst, self._rate = burst, rate
        self._full_at: OrderedDict[str, float] = OrderedDict()

    def wait(self, name: str) -> float:
        """The seconds until `name` may ask again; not above zero if it may ask now."""
        return self._full_at.get(name, 0) - monotonic() - (self._burst - 1) / self._rate

    def spend(self, name: str, requests: int) -> None:
        self._full_at[name] = max(self._full_at.pop(name, 0), monotonic()) + requests / self._rate
        if len(self._full_at) > _REMEMBERED:
            self._full_at.popitem(last=False)


class RateLimits:
    """A refused request costs nothing, so one pupil's runaway script leaves the class its share."""

    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app = app
        self._site = site
        self._players = Allowances(PLAYER_BURST, PLAYER_RATE)
        self._addresses = Allowances(ADDRESS_BURST, ADDRESS_RATE)
        self._creations = {
            kind: Allowances(burst, hourly / 3600) for kind, (burst, hourly) in CREATIONS.items()
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or not is_api(scope):
            return await self._app(scope, receive, send)
        client = Client.of(scope)
        if client.address == THIS_MACHINE and not self._site.public_origin:
            return await self._app(scope, receive, send)
        scope["state"]["creations"] = self._creations
        wait = max(self._players.wait(client.player), self._addresses.wait(client.address))
        if wait > 0:
            return await problem(429, BusyError("too many requests", wait))(scope, receive, send)
        self._spend(client, 1)

        async def send_and_charge(message: Message) -> None:
            if message.get("status") in _COSTLY_STATUSES:
                self._spend(client, COSTLY - 1)
            await send(message)

        await self._app(scope, receive, send_and_charge)

    def _spend(self, client: Client, requests: int) -> None:
        self._players.spend(client.player, requests)
        self._addresses.spend(client.address, requests)


@contextmanager
def creating(request: HTTPConnection, kind: str) -> Iterator[None]:
    """Around the making of one of `CREATIONS`. It counts only if it succeeds."""
    allowances: Allowances | None = getattr(request.state, "creations", {}).get(kind)
    address = Client.of(request.scope).address
    if allowances and (wait := allowances.wait(address)) > 0:
        raise BusyError("too many requests", wait)
    yield
    if allowances:
        allowances.spend(address, 1)
