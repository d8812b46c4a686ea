"""Which hosts and which IP addresses may be asked for a picture. Nothing here touches the network."""

import re
from collections.abc import Container
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

_ORIGIN = re.compile(r"https?://[^/?#]*", re.IGNORECASE)
_ON_THE_INTERNET = ip_network("2000::/3")
_TRANSLATED = ip_network("64:ff9b::/96")
"""Where a network without IPv4 finds it: the last 32 bits are the address (RFC 6052)."""
_SPECIAL = tuple(map(ip_network, ("192.0.0.0/24", "192.88.99.0/24", "2001::/23", "2002::/16", "3fff::/20")))
"""Tunnels and reserved ranges, of which some versions of Python call parts global."""


def host_of(address: str) -> str:
    """As it is looked up, so that a look-alike letter shows. Empty unless the address is a sound http(s) one."""
    origin = _ORIGIN.match(address)
    return _host_in(origin[0]) if origin else ""


def host_typed(text: str) -> str:
    """Of a host's name, or of a whole address."""
    return host_of(text) or host_of(f"http://{text}") or host_of(f"http://[{text}]")


def is_agreed(host: str, hosts: Container[str]) -> bool:
    """Shops pass visitors between their name with and without `www.`, so the two count as one."""
    bare = host.removeprefix("www.")
    return bare in hosts or f"www.{bare}" in hosts


def is_public(ip: str) -> bool:
    """Whether it belongs to the internet, and not to this computer or a network around it."""
    address = ip_address(ip)
    if isinstance(address, IPv6Address):
        if address.ipv4_mapped or address in _TRANSLATED:
            address = IPv4Address(address.packed[-4:])
        elif address not in _ON_THE_INTERNET:
            return False
    return address.is_global and not address.is_multicast and not any(address in each for each in _SPECIAL)


@lru_cache(maxsize=256)
def _host_in(origin: str) -> str:
    from httpx2 import URL, InvalidURL

    try:
        return URL(origin).raw_host.decode("ascii").removesuffix(".")
    except (InvalidURL, UnicodeError):
        return ""
