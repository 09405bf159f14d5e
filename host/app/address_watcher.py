"""Tells people where to find the party: in the terminal, and aloud when there is no screen to show it."""

from urllib.parse import urlsplit

import segno
from msgspec.structs import replace

from host.app import addresses
from host.app.application import Application
from host.dialogue.wording import plain
from host.party.store import Links

CHECK_S = 3.0


class AddressWatcher:
    def __init__(self, app: Application, links: Links, listen: str, *, has_screen: bool) -> None:
        self._app, self._links, self._listen, self._has_screen = app, links, listen, has_screen
        self._address = ""
        self._known_url = ""
        self._said_no_network = self._said_ipv6_only = False

    def show_links(self) -> None:
        """Prints the links if they have changed, as they do when the Wi-Fi does."""
        app, links = self._app, self._links
        self._address, *others = addresses.reachable(self._listen)
        site = f"http://{self._address}:{links.port}"
        if (join_url := f"{site}/{links.code}") != app.join_url:
            app.join_url = join_url
            app.store.save_links(replace(links, join_url=join_url))
            segno.make_qr(join_url).terminal(compact=True, border=2)
            print(f"Join: {join_url}")
            print(f"Table screen: {site}/table/{links.table_token}")
            for other in others:
                print(f"If phones cannot reach that, try http://{other}:{links.port}/{links.code}")

    def watch(self) -> None:
        # People who are still seated from before a restart know the link that they joined by.
        self._known_url = self._links.join_url if self._app.host.party.people else ""
        self._check()

    def _check(self) -> None:
        self._app.loop.set_timer("address", CHECK_S, self._check)
        self.show_links()
        host, join_url = self._app.host, self._app.join_url
        if not addresses.is_real(self._address):
            if addresses.is_ipv6_only(self._listen):
                if not self._said_ipv6_only:
                    self._said_no_network = self._said_ipv6_only = True
                    print(addresses.IPV6_ONLY)
                    host.teller.announce("talk.ipv6_only")
            elif self._listen in addresses.EVERYWHERE and not self._known_url and not self._said_no_network:
                self._said_no_network = True
                print("This machine is on no network yet. The links will change when it joins one.")
                host.teller.announce("talk.no_network")
        elif join_url != self._known_url or self._said_ipv6_only:
            if self._known_url or self._said_no_network:
                has_changed = self._known_url not in ("", join_url)
                host.teller.announce("talk.new_address" if has_changed else "talk.on_network")
            if not self._has_screen:
                # A voice would read the dots as decimal points, and pass over the colon.
                address = (
                    urlsplit(join_url)
                    .netloc.replace(".", f" {plain('talk.dot')} ")
                    .replace(":", f", {plain('talk.colon')}, ")
                )
                host.teller.announce("talk.address", address=address, code=", ".join(self._links.code))
            self._known_url, self._said_ipv6_only = join_url, False
