"""The search: short runs of islands, some begun afresh and some from the archive, until one is exact or time is up."""

import time
from collections.abc import Sequence

import numpy as np

from isopleth.equations.archive import Archive
from isopleth.equations.habitat import Habitat
from isopleth.evolution.chance import new_stream
from isopleth.evolution.epochs import Course, Schedule, evolve_islands
from isopleth.evolution.grammar import Grammar
from isopleth.evolution.island import Island
from isopleth.evolution.population import Population, joined
from isopleth.formulas.nodes import INPUT, MAX_NODES, NODE
from isopleth.plans import Plan, spanning

CHILDREN = 150_000  # at effort 1
FIRST_RUN, LONGEST_RUN = 500, 6000  # children of one island
# Each island's parsimony, and whether it starts from the archive. Exact values reward every further term of a series,
# so most islands need a penalty far above the one that the result is chosen by.
ISLANDS = ((2.0, False), (6.0, False), (1.0, True), (4.0, True))
MEMBERS = 4
ROWS = 128
HOT, COLD = 0.1, 0.01


def search(
    archive: Archive, grammar: Grammar, starts: Sequence[np.ndarray], effort: float, deadline: float | None, seed: int
) -> Plan[int]:
    """Fill the archive. Returns the number of equations scored."""
    random = np.random.default_rng(seed)
    lengths, scored, exact = _run_lengths(effort), 0, False
    for run, length in enumerate(lengths):
        islands, habitats = [], []
        for index, (parsimony, resumes) in enumerate(ISLANDS):
            founders = _founders(archive, starts, resumes or exact, random)
            islands.append(Island.founded(founders, MAX_NODES, new_stream(seed, run, index)))
            rows = _some_rows(len(archive.data.target), random)
            habitats.append(
                Habitat(grammar._replace(parsimony=parsimony), archive.data.columns.T[rows], archive.data.target[rows])
            )
        schedule = Schedule(min(length, 2 * FIRST_RUN) if exact else length, HOT, COLD)
        course = Course("Searching", schedule, epochs=2, migration=exact, deadline=deadline)
        evolved = yield from spanning(
            evolve_islands(islands, habitats, course), run / len(lengths), (run + 1) / len(lengths)
        )
        scored += int(evolved.trace[:, 0].sum())
        for island in evolved.islands:
            archive.admit(island.front)
        if exact or (deadline is not None and time.monotonic() > deadline):
            break
        exact = archive.is_exact()  # if so, one more run looks for a shorter way to write it
    return scored


def _run_lengths(effort: float) -> list[int]:
    """They double, so that a simple law is returned at once."""
    lengths: list[int] = []
    left = max(2, int(effort * CHILDREN / len(ISLANDS)))
    while left > 0:
        lengths.append(min(FIRST_RUN << min(len(lengths), 8), LONGEST_RUN, left))
        left -= lengths[-1]
    return lengths


def _founders(archive: Archive, starts: Sequence[np.ndarray], resumes: bool, random: np.random.Generator) -> Population:
    """Plain inputs and the starting formulas, or the archive's best and some of its smaller ones."""
    front, floors = archive.front(), len(archive.data.floors)
    if resumes and len(front.costs):
        return front.take(np.append(-1, random.integers(len(front.costs), size=MEMBERS - 1)))
    columns = random.choice(archive.rules.grammar.choices, MEMBERS)
    trees = [*(np.array([(INPUT, 1, column, 1.0)], NODE) for column in columns), *starts]
    return joined(*(Population.of([[tree]], int(random.integers(floors))) for tree in trees))


def _some_rows(count: int, random: np.random.Generator) -> np.ndarray:
    """Of rows by falling size of the target. The first are favoured, since noise may drown the last."""
    odds = (np.arange(count) + 1.0) ** -0.5
    return np.sort(random.choice(count, min(count, ROWS), replace=False, p=odds / odds.sum()))
