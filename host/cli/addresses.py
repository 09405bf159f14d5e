"""Which of this machine's addresses the phones can most likely reach."""

import ipaddress
import re

import ifaddr

_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vbox|tun|tap|utun|wg|zt|ppp|bridge|awdl|llw|cni|lxc|lxd)"
    r"|tailscale|vpn|virtual|vmware|hyper-v|wsl|wireguard",
    re.IGNORECASE,
)
_HOME_NETWORKS = [ipaddress.ip_network(net) for net in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]


def ranked(interfaces: list[tuple[str, str]]) -> list[str]:
    """Takes (interface, IPv4 address) pairs. The best address comes first; loopback only when alone."""

    def rank(interface: tuple[str, str]) -> tuple[bool, int]:
        name, address = interface[0], ipaddress.ip_address(interface[1])
        home = next(
            (at for at, network in enumerate(_HOME_NETWORKS) if address in network), len(_HOME_NETWORKS)
        )
        return bool(_VIRTUAL.search(name)) or address.is_link_local, home

    found = [address for _, address in sorted(interfaces, key=rank) if not address.startswith("127.")]
    return found or ["127.0.0.1"]


def reachable(listen: str) -> list[str]:
    if listen not in ("0.0.0.0", "::"):
        return [f"[{listen}]" if ":" in listen else listen]
    adapters = ifaddr.get_adapters()
    return ranked([(a.nice_name, ip.ip) for a in adapters for ip in a.ips if isinstance(ip.ip, str)])
