"""Random numbers whose whole state is one array element, so that an island's stream is part of its checkpoint."""

import numpy as np

from isopleth.compiled import kernel


def new_stream(*seeds: int) -> np.ndarray:
    return np.random.SeedSequence(seeds).generate_state(1, np.uint64)


@kernel
def uniform(stream: np.ndarray) -> float:
    """SplitMix64 (Steele, Lea and Flood 2014), scaled to [0, 1)."""
    stream[0] += np.uint64(0x9E3779B97F4A7C15)
    bits = stream[0]
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return np.int64((bits ^ (bits >> np.uint64(31))) >> np.uint64(11)) * 2.0**-53


@kernel
def below(stream: np.ndarray, count: int) -> int:
    return int(uniform(stream) * count)


@kernel
def log_uniform(stream: np.ndarray, low: float, high: float) -> float:
    return low * np.exp(uniform(stream) * np.log(high / low))


@kernel
def sign(stream: np.ndarray) -> float:
    return 1.0 if uniform(stream) < 0.5 else -1.0
