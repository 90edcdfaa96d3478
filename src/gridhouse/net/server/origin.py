"""Whom the limits per address count as one."""

from ipaddress import IPv6Address, ip_address, ip_network
from typing import NamedTuple


class Origin(NamedTuple):
    name: str
    is_local: bool


def origin_of(host: str) -> Origin:
    """Anyone on the internet with one IPv6 address has its whole /64."""
    address = ip_address(host.partition("%")[0])
    if isinstance(address, IPv6Address):
        if address.ipv4_mapped:
            address = address.ipv4_mapped
        elif address.is_global:
            return Origin(str(ip_network((address, 64), strict=False)), False)
    return Origin(str(address), address.is_loopback)
