"""What repeating the whole fit inside outer folds showed."""

from typing import Literal

from isopleth.stored import FloatArray, Stored


class Score(Stored):
    """With its 95 % interval, from resampling whole groups of held-out rows."""

    value: float
    low: float
    high: float


class FoldFormulas(Stored):
    """What one fold's search found, and how near that is to the model's own pair."""

    formulas: tuple[str, str]
    inputs: tuple[str, ...]
    likeness: tuple[float, float]  # for each of the model's axes, |Spearman ρ| with the nearer of this fold's


class HeldOut(Stored):
    metric: Literal["r2", "accuracy"]
    scores: dict[str, Score]  # "map", "atlas", and the black boxes on the same folds
    chance: float  # the score of always answering the mean, or the commonest class
    skill: bool  # the map is ahead of chance by more than luck
    beaten_by: tuple[str, ...]  # the methods that are ahead of the map by more than luck
    coverage: float | None  # the share of held-out rows inside their 90 % interval
    groups: int
    predicted: FloatArray  # by the map, for each training row: its value, or its class's code
    folds: tuple[FoldFormulas, ...]
