"""Who can reach this server, under which names, and the link that invites them."""

import ipaddress
import re
import socket
from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection

from keypeg.rules import IllegalError
from keypeg.rules.english import quoted
from keypeg.web.hosting import addresses

LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")

_HOST = re.compile(r"(?:\[(?P<v6>[0-9a-f:.]+)\]|(?P<name>[a-z0-9._-]+))(?::[0-9]{1,5})?")
_PRIVATE = (
    "This link works only on this computer. To invite someone on the same network, start Keypeg "
    "with “keypeg web --host 0.0.0.0”. To invite anyone, host it with “keypeg web --public-url”."
)
_OFFLINE = "This link works only on this computer, until it joins a network."


@dataclass(frozen=True)
class Site:
    """By default, a server that is private to its machine.

    With `shared`, each browser is a player of its own. `everywhere` says that the server listens
    on every address of the machine. `public_origin` is where a reverse proxy serves it.
    """

    hosts: Collection[str] = ()
    shared: bool = False
    everywhere: bool = False
    public_origin: str | None = None

    @property
    def secure(self) -> bool:
        return (self.public_origin or "").startswith("https:")

    def answers_to(self, host: str) -> bool:
        """Another site can point a name of its own at this machine, but never an address."""
        name = _name(host)
        if name is None:
            return False
        if name in LOOPBACK_NAMES or name in map(str.lower, self.hosts):
            return True
        if self.public_origin and name == urlsplit(self.public_origin).hostname:
            return True
        machine = socket.gethostname().lower()
        if self.shared and name in (machine, f"{machine}.local"):
            return True
        return self.everywhere and addresses.parsed(name) is not None

    def is_own_origin(self, origin: str, host: str) -> bool:
        """Whether a page from `origin` is ours, for a request that names `host`."""
        if self.public_origin and _name(host) == urlsplit(self.public_origin).hostname:
            return origin == self.public_origin
        return origin in (self.public_origin, f"http://{host}")


class Invitation(NamedTuple):
    """`note` says why others cannot follow the link, if they cannot."""

    url: str
    note: str | None = None


def invitation(request: HTTPConnection, path: str) -> Invitation:
    """The link to `path` that someone on another device should be given."""
    site: Site = request.app.state.site
    if site.public_origin:
        return Invitation(site.public_origin + path)
    host = request.headers["host"].lower()
    here = f"http://{host}{path}"
    if not site.shared:
        return Invitation(here, _PRIVATE)
    if not site.everywhere or _name(host) not in (*LOOPBACK_NAMES, "0.0.0.0", "::"):
        return Invitation(here)
    for address in addresses.network_addresses():
        return Invitation(addresses.origin(address, request.url.port or 80) + path)
    return Invitation(here, _OFFLINE)


def public_origin(url: str) -> str:
    """`--public-url` as browsers write it in an Origin header."""
    try:
        parts = urlsplit(url.strip())
        name, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        name = ""
    host = f"[{name}]" if ":" in name else name
    if not _name(host) or parts.scheme not in ("http", "https") or parts.username is not None:
        raise IllegalError(
            f"--public-url must be an address such as https://example.org, not {quoted(url)}"
        )
    if parts.path.strip("/") or parts.query or parts.fragment:
        raise IllegalError(
            f"--public-url cannot go on after {parts.scheme}://{host}: "
            "give Keypeg a host name of its own"
        )
    usual = port in (None, 443 if parts.scheme == "https" else 80)
    return f"{parts.scheme}://{host}" + ("" if usual else f":{port}")


def trusted_proxies(given: Collection[str]) -> list[str]:
    """`--proxy` as networks. With none, the proxy is on this machine."""
    networks = []
    for text in given or ("127.0.0.1", "::1"):
        try:
            network = ipaddress.ip_network(text, strict=False)
        except ValueError:
            raise IllegalError(
                f"--proxy must be an address such as 10.0.0.2, or 10.0.0.0/24, not {quoted(text)}"
            ) from None
        networks.append(str(network))
        if network.version == 4:
            # This is how a listener on both IPv6 and IPv4 sees it.
            networks.append(f"::ffff:{network.network_address}/{96 + network.prefixlen}")
    return networks


def _name(host: str) -> str | None:
    """A Host header without its port."""
    match = _HOST.fullmatch(host)
    return match and (match["v6"] or match["name"])
