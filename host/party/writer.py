"""A request is applied and saved before anyone sees it, so a crash loses nothing that was acknowledged."""

from host.games.game import NotAllowed
from host.party import rules, settings
from host.party.change import MatchEvent, Resources
from host.party.moves import Request
from host.party.store import Store, StoreError


class PartyWriter:
    def __init__(self, store: Store, resources: Resources) -> None:
        self.store = store
        self.resources = resources
        # A saved game may have begun under other defaults.
        self.party = settings.in_force(store.party(), resources)

    def has_applied(self, request: Request) -> bool:
        return request.id is not None and self.store.has_move(request.id)

    def apply(self, request: Request) -> list[MatchEvent]:
        party, steps = rules.apply(self.party, request, self.resources)
        try:
            self.store.save(party, request.id)
        except StoreError as error:
            raise NotAllowed("not_saved", cause=str(error.__cause__)) from error
        self.party = party
        return steps
