import socket

import pytest

from companion_web import server
from host.app import addresses, serving
from host.app.address_watcher import AddressWatcher
from host.app.errors import Mistake
from host.party.store import Links
from tests.hosting import Hosted

LINKS = Links("ACFH", "table", 8080)
BOOTING = [("lo", "127.0.0.1"), ("docker0", "172.17.0.1"), ("wlan0", "169.254.3.4")]


@pytest.fixture
def interfaces(monkeypatch):
    found = list(BOOTING)
    monkeypatch.setattr(addresses, "_interfaces", lambda: found)
    return found


def watched(table, links=LINKS, listen="0.0.0.0", has_screen=False):
    """Returns how to let a minute pass, which gives what was said in it."""
    table.loop.post(AddressWatcher(table.app, links, listen, has_screen=has_screen).watch)

    def wait():
        already = len(table.said)
        table.loop.run(60)
        return " ".join(table.said[already:])

    return wait


def test_with_no_screen_the_address_is_spoken_once_it_is_real_and_again_when_it_changes(interfaces, capsys):
    wait = watched(Hosted())
    assert wait() == "I'm not on a network yet, so phones can't join. I'll tell you when I am."
    interfaces.append(("wlan0", "192.168.1.7"))
    assert wait().endswith("go to 192 dot 168 dot 1 dot 7, colon, 8080. The party code is A, C, F, H.")
    assert "Join: http://192.168.1.7:8080/ACFH\n" in capsys.readouterr().out
    interfaces.pop()
    assert wait() == ""
    interfaces.append(("wlan0", "192.168.1.7"))
    assert wait() == ""
    interfaces[-1] = ("wlan0", "10.0.0.5")
    assert wait().startswith("My address has changed. On your phone, go to 10 dot 0 dot 0 dot 5")


@pytest.mark.parametrize("address", ["192.0.0.0", "192.0.0.2", "192.0.0.7"])
def test_the_address_from_an_ipv6_only_hotspot_is_never_offered(address):
    assert addresses.ranked([("en0", address)]) == ["127.0.0.1"]
    assert addresses.ranked([("en0", address), ("en1", "192.0.0.8")]) == ["192.0.0.8"]


def test_an_ipv6_only_hotspot_is_explained_once_each_time_that_it_is_joined(interfaces, capsys):
    interfaces.append(("en0", "192.0.0.2"))
    wait = watched(Hosted(), has_screen=True)
    for wifi, news in [(7, "I'm on the network"), (7, "I'm on the network"), (8, "My address has changed")]:
        interfaces[-1] = ("en0", "192.0.0.2")
        assert wait().count("Phones can't reach me on this network.") == 1
        printed = capsys.readouterr().out
        assert printed.count("only IPv6") == 1
        assert "192.0.0.2" not in printed
        interfaces[-1] = ("en0", f"192.168.1.{wifi}")
        assert wait().startswith(news)


@pytest.mark.parametrize(
    ("listen", "explained"), [("0.0.0.0", False), ("127.0.0.1", False), ("192.0.0.2", True)]
)
def test_beside_a_real_network_the_hotspot_matters_only_if_it_was_asked_for(interfaces, listen, explained):
    interfaces += [("en0", "192.0.0.2"), ("en1", "192.168.1.7")]
    said = watched(Hosted(), listen=listen)()
    assert ("can't reach me" in said) == explained
    assert "192 dot 0" not in said


def test_loopback_is_never_spoken_even_when_it_was_asked_for(interfaces):
    assert watched(Hosted(), listen="127.0.0.1")() == ""


def test_a_screen_shows_the_address_instead(interfaces):
    interfaces.append(("wlan0", "192.168.1.7"))
    assert watched(Hosted(), has_screen=True)() == ""


@pytest.mark.parametrize(("address", "spoken"), [("192.168.1.7", False), ("192.168.1.8", True)])
def test_after_a_restart_seated_people_hear_only_a_new_address(interfaces, address, spoken):
    interfaces.append(("wlan0", address))
    wait = watched(Hosted("Ann"), Links("ACFH", "table", 8080, "http://192.168.1.7:8080/ACFH"))
    assert ("go to 192" in wait()) == spoken


def test_reserved_ports_do_not_end_the_search_for_a_free_one(monkeypatch, capsys):
    real_bind = server.bind

    def bind_as_under_hyper_v(address, port) -> socket.socket:
        if 8050 <= port < 8150:
            raise PermissionError(13, "Access to the socket is forbidden")
        return real_bind(address, port)

    monkeypatch.setattr(server, "bind", bind_as_under_hyper_v)
    with serving.bind("127.0.0.1", None, LINKS) as listener:
        assert f"the links have port {listener.getsockname()[1]}." in capsys.readouterr().out
    with pytest.raises(Mistake, match="port 8081: Access to the socket is forbidden"):
        serving.bind("127.0.0.1", 8081, LINKS)
