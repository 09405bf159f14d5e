"""Which of the machine's addresses goes into the links."""

from host.app.addresses import ranked


def test_the_home_network_comes_before_docker_and_a_vpn():
    interfaces = [
        ("lo", "127.0.0.1"),
        ("docker0", "172.17.0.1"),
        ("tun0", "192.168.9.2"),
        ("wlan0", "10.0.0.5"),
    ]
    assert ranked(interfaces) == ["10.0.0.5", "192.168.9.2", "172.17.0.1"]
    assert ranked(interfaces[:1]) == ["127.0.0.1"]
