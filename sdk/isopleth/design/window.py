"""A sample of the alloys that do what the goals ask, to show how much freedom there is."""

import numpy as np

from isopleth.design.breeding import offspring
from isopleth.design.grid import distinct
from isopleth.design.programs import point_program
from isopleth.design.proposing import Proposals

SAMPLE = 6000
BEST_SHARE = 0.02  # what counts as the window of a single aim, among the alloys that meet the limits


def window_sample(proposals: Proposals) -> np.ndarray:
    """The front where aims compete. Else the window is sampled, and then felt out from within, since it may be thin."""
    brief, grid, random = proposals.brief, proposals.brief.grid, np.random.default_rng(0)
    if len(proposals.front) or not proposals.solved:
        return proposals.front
    program = point_program(brief)
    points = np.concatenate([proposals.points, grid.scattered(SAMPLE, random)])
    merits = program(points.T)
    allowed = merits[-1, merits[0] >= 0]
    bar = np.quantile(allowed, 1 - BEST_SHARE) if brief.aims and len(allowed) else 0
    inside = points[(merits[0] >= 0) & (merits[-1] >= bar)]
    for _ in range(5 if len(inside) else 0):
        mothers, fathers = random.choice(inside, (2, SAMPLE // 5))
        children = offspring(grid, mothers, fathers, random)
        merits = program(children.T)
        inside = distinct(np.concatenate([inside, children[(merits[0] >= 0) & (merits[-1] >= bar)]]))
    return inside if len(inside) else proposals.points
