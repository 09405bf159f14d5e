"""Both kinds of Foto Feud test save a party, wait for turns and tap cards."""

from contextlib import closing

from host.party.store import Store


def save(folder, party):
    with closing(Store(folder)) as store:
        store.save(party)
    return folder


def tap_card(page, card):
    page.locator(f'button[data-card="{card}"]').click()


def turn_of(host, seat):
    host.hurry_to(lambda: seat in host.view["game_moves"])
