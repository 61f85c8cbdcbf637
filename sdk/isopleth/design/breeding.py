"""New points from old ones: crossover and mutation, followed by a move to the nearest point that is allowed."""

import numpy as np

from isopleth.design.grid import Grid
from isopleth.design.leaders import Leaders
from isopleth.design.tape import Program

_BLEND = 0.25  # how far beyond its parents a child may lie
_PARENTS = 48


def offspring(grid: Grid, mothers: np.ndarray, fathers: np.ndarray, random: np.random.Generator) -> np.ndarray:
    shape = mothers.shape
    crossed = random.random(shape) < random.random((shape[0], 1))
    wishes = mothers + crossed * random.uniform(-_BLEND, 1 + _BLEND, shape) * (fathers - mothers)
    # From one step to the whole range, evenly on a log scale: the same operator explores and polishes.
    stride = grid.lattice.stride
    jumps = stride * np.maximum(grid.spans / stride, 1) ** random.random((shape[0], 1)) * random.normal(size=shape)
    mutated = random.random(shape) < 2 / (shape[1] + 1)
    return grid.near(grid.balanced((wishes + mutated * jumps).clip(*grid.lattice.root)))


def climb(
    grid: Grid, program: Program, leaders: Leaders, points: np.ndarray, generations: int, random: np.random.Generator
) -> Leaders:
    """The leaders after breeding from the best few, starting with these points."""
    parents = leaders._replace(top=max(_PARENTS, leaders.top))
    for _ in range(generations):
        parents = parents.offered(points.T, program(points.T))
        if not len(parents.points):
            break
        mothers, fathers = random.choice(parents.points, (2, 4 * _PARENTS))
        points = offspring(grid, mothers, fathers, random)
    return leaders.joined(parents.points, parents.merits, parents.grain)
