"""Where the server listens, and the addresses under which others can reach it."""

import errno
import ipaddress
import socket
from functools import lru_cache

import psutil

from keypeg.rules import IllegalError
from keypeg.rules.english import quoted

USUAL_PORT = 8456
THIS_MACHINE = "loopback"
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "vethernet")


def listen(host: str, port: int | None) -> socket.socket:
    """A listening socket. With no `port`, the usual one, or any if that is taken."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    address = (host, USUAL_PORT if port is None else port)
    try:
        listener = socket.create_server(address, family=family, dualstack_ipv6=both)
    except (OSError, TypeError) as error:
        number = getattr(error, "errno", None)
        if number == errno.EADDRINUSE:
            if port is None:
                return listen(host, 0)
            raise IllegalError(f"port {port} is in use: choose another with --port") from None
        if number == errno.EACCES:
            raise IllegalError(f"port {port} needs special rights: choose a higher one") from None
        raise IllegalError(
            f"cannot listen on {quoted(host)}: give an address of this machine, or 0.0.0.0 for all"
        ) from None
    # Connections inherit this. Without it, a response's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def network_addresses() -> list[str]:
    """This machine's IPv4 addresses, read from its interfaces, the likeliest for a phone first."""
    states = psutil.net_if_stats()
    ranked = [
        (name.lower().startswith(_VIRTUAL), not address.is_private, str(address))
        for name, entries in psutil.net_if_addrs().items()
        if name not in states or states[name].isup
        for address in [
            ipaddress.ip_address(e.address) for e in entries if e.family == socket.AF_INET
        ]
        if not (address.is_loopback or address.is_link_local)
    ]
    return [address for *_, address in sorted(ranked)]


def origin(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def parsed(text: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        address = ipaddress.ip_address(text)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


@lru_cache(maxsize=4096)
def client_address(text: str) -> str:
    """What counts as one address for the limits. An IPv6 customer has a whole /64."""
    address = parsed(text)
    if address is None:
        return "unknown"
    if address.is_loopback:
        return THIS_MACHINE
    if address.version == 4:
        return str(address)
    return str(ipaddress.IPv6Network((int(address), 64), strict=False))
