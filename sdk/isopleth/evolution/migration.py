"""Migration between epochs. It is synchronous, so the outcome does not depend on who ran which island."""

from collections.abc import Sequence

from isopleth.evolution.island import Island
from isopleth.evolution.population import joined


def migrate(islands: Sequence[Island]) -> list[Island]:
    """Round a ring, each island's best member takes the place of the next one's worst."""
    arrived = []
    for source, island in zip([islands[-1], *islands[:-1]], islands, strict=True):
        staying = island.members.best(len(island.members.costs) - 1)
        arrived.append(island._replace(members=joined(staying, source.members.best(1))))
    return arrived
