"""How much of everything a fit does, from its effort and its time limit."""

import time
from dataclasses import dataclass

import numpy as np

from isopleth.evolution.epochs import Course, Schedule
from isopleth.maps.settings import SearchSettings
from isopleth.maps.training import PARTS

# About what a fit of effort 1 takes on one core, for 200 rows.
USUAL_SECONDS = 2.5
EXPLORING_CHILDREN = 200_000
DISTILLING_CHILDREN = 40_000


@dataclass(frozen=True)
class Budget:
    effort: float
    breadth: float  # the effort that the time limit is expected to allow; it sizes what cannot be cut short
    start: float
    limit: float | None

    @classmethod
    def starting_now(cls, settings: SearchSettings, rows: int) -> Budget:
        limit = settings.time_limit
        allowed = np.inf if limit is None else limit / (USUAL_SECONDS * max(1, rows / 400))
        return cls(settings.effort, min(settings.effort, allowed), time.monotonic(), limit)

    def _scaled(self, usual: int, least: int, most: int) -> int:
        return int(np.clip(round(usual * self.breadth**0.75), least, most))

    @property
    def explorers(self) -> int:
        return PARTS * self._scaled(6, 1, 16)

    @property
    def distillers(self) -> int:
        return self._scaled(4, 2, 16)

    @property
    def virtual_rows(self) -> int:
        return self._scaled(3000, 200, 6000)

    @property
    def trees(self) -> int:
        """In the teacher's forest. None when time is so short that the atlas alone must teach."""
        return self._scaled(60, 8, 200) if self.limit is None or self.breadth > 0.15 else 0

    @property
    def choices(self) -> int:
        return self._scaled(8, 3 if self.limit is None else 1, 12)

    def exploring(self) -> Course:
        schedule = Schedule(int(EXPLORING_CHILDREN * self.effort / self.explorers), 0.01, 0.001)
        return Course("Exploring", schedule, self._epochs(3), migration=False, deadline=self._at(0.35))

    def distilling(self) -> Course:
        schedule = Schedule(int(DISTILLING_CHILDREN * self.effort / self.distillers), 0.002, 0.00015)
        return Course("Distilling", schedule, self._epochs(4), migration=True, deadline=self._at(0.8))

    def _epochs(self, usual: int) -> int:
        """A longer search has more epochs and not longer ones, so that progress and checkpoints come as often."""
        return max(usual, round(usual * self.breadth))

    def _at(self, share: float) -> float | None:
        return None if self.limit is None else self.start + share * self.limit
