"""A machine has several addresses, so they are ranked by how likely phones are to reach them."""

import ipaddress
import re

import ifaddr

EVERYWHERE = ("0.0.0.0", "::")
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vbox|tun|tap|utun|wg|zt|ppp|bridge|awdl|llw|cni|lxc|lxd)"
    r"|tailscale|vpn|virtual|vmware|hyper-v|wsl|wireguard",
    re.IGNORECASE,
)
_HOME_NETWORKS = [ipaddress.ip_network(net) for net in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
# On a network with only IPv6, a machine gives itself one of these, which no other can reach (RFC 7335).
_STAND_INS = ipaddress.ip_network("192.0.0.0/29")
IPV6_ONLY = (
    "This network has only IPv6, as some phones' hotspots do, so phones cannot reach this machine: "
    "join a Wi-Fi router or another phone's hotspot."
)


def ranked(interfaces: list[tuple[str, str]]) -> list[str]:
    """Takes (interface, IPv4 address) pairs. The best address comes first; loopback only when alone."""

    def rank(interface: tuple[str, str]) -> tuple[bool, int]:
        address = ipaddress.ip_address(interface[1])
        home = next(
            (at for at, network in enumerate(_HOME_NETWORKS) if address in network), len(_HOME_NETWORKS)
        )
        return _is_unreachable(*interface), home

    found = [address for _, address in sorted(interfaces, key=rank) if not address.startswith("127.")]
    return [address for address in found if not _is_stand_in(address)] or ["127.0.0.1"]


def reachable(listen: str) -> list[str]:
    if listen not in EVERYWHERE:
        return [f"[{listen}]" if ":" in listen else listen]
    return ranked(_interfaces())


def is_real(address: str) -> bool:
    """Tells whether a phone could reach the address. A machine with no Wi-Fi may still have Docker's."""
    unreachable = {other for name, other in _interfaces() if _is_unreachable(name, other)}
    return address not in {*unreachable, "localhost", "[::1]"} and not address.startswith("127.")


def is_ipv6_only(listen: str) -> bool:
    """Tells whether a network with only IPv6 is why phones have no address to go to."""
    best = reachable(listen)[0]
    served = [address for _, address in _interfaces() if listen in (*EVERYWHERE, address)]
    return any(map(_is_stand_in, served)) and not is_real(best)


def _is_stand_in(address: str) -> bool:
    return ipaddress.ip_address(address) in _STAND_INS


def _is_unreachable(interface: str, address: str) -> bool:
    return (
        bool(_VIRTUAL.search(interface))
        or ipaddress.ip_address(address).is_link_local
        or _is_stand_in(address)
    )


def _interfaces() -> list[tuple[str, str]]:
    return [(a.nice_name, ip.ip) for a in ifaddr.get_adapters() for ip in a.ips if isinstance(ip.ip, str)]
