"""Counter-based random draws.

A draw is a pure function of seed, path, agent, tick and draw number. Nothing is consumed, so the order of asking,
the size of a batch and the other seeds in the world cannot change it.
"""

from bisect import bisect
from collections.abc import Sequence
from functools import lru_cache
from hashlib import blake2b
from itertools import accumulate
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Ids = NDArray[np.int64]
Floats = NDArray[np.float64]

T = TypeVar("T")

_ALL = 2**64 - 1
MAX_SEED = 2**63 - 1

# The constants of SplitMix64 (Steele, Lea and Flood 2014), with Stafford's variant 13 as its mixer.
_GAMMA = np.uint64(0x9E3779B97F4A7C15)
_FIRST_INT, _SECOND_INT = 0xBF58476D1CE4E5B9, 0x94D049BB133111EB
_FIRST, _SECOND = np.uint64(_FIRST_INT), np.uint64(_SECOND_INT)
_11, _27, _30, _31 = (np.uint64(bits) for bits in (11, 27, 30, 31))


def key(text: str) -> np.uint64:
    """64 bits from a label, the same in every process."""
    return np.uint64(int.from_bytes(blake2b(text.encode(), digest_size=8).digest()))


@lru_cache(maxsize=1024)
def _counter(tick: int, draw: int) -> int:
    return int(key(f"agent/{tick}/{draw}"))


def _mix(x: NDArray[np.uint64]) -> NDArray[np.uint64]:
    x ^= x >> _30
    x *= _FIRST
    x ^= x >> _27
    x *= _SECOND
    x ^= x >> _31
    return x


class Draws:
    """One component's random numbers in a world that holds `population` agents for each of `seeds`."""

    def __init__(self, seeds: Sequence[int] | Ids, population: int, path: str) -> None:
        self.tick = 0
        self._population = population
        self._runs = _mix(_mix(np.array(seeds, dtype=np.uint64) + _GAMMA) ^ key(path))
        # Taking off each run's first id here makes an agent's draw depend on its place in its own run.
        self._agents = self._runs - np.arange(len(self._runs), dtype=np.uint64) * np.uint64(population) * _GAMMA

    def uniform(self, agents: Ids, draw: int = 0) -> Floats:
        """A number in [0, 1) for each agent. Ask with another `draw` for a further number in the same tick."""
        x = agents.astype(np.uint64)
        x *= _GAMMA
        # Agents created during a run have ids past the population. They belong to the only run there is.
        x += self._agents.take(agents // self._population, mode="clip")
        return self._finish(x, f"agent/{self.tick}/{draw}")

    def one(self, agent: int, draw: int = 0) -> float:
        """The number that `uniform` gives this agent."""
        return self.generator(agent, draw).random()

    def generator(self, agent: int, draw: int = 0) -> "Generator":
        """This agent's draws of this tick, one after another."""
        run = min(int(agent) // self._population, len(self._agents) - 1)
        return Generator(int(agent) * int(_GAMMA) + self._agents.item(run), self.tick, draw)

    def for_runs(self, runs: Ids, draw: int = 0) -> Floats:
        """A number in [0, 1) for each run, for choices that belong to no one agent."""
        return self._finish(self._runs[runs], f"run/{self.tick}/{draw}")

    @staticmethod
    def _finish(x: NDArray[np.uint64], counter: str) -> Floats:
        x += key(counter)
        _mix(x)
        x >>= _11
        uniform = x.view(np.int64).astype(np.float64)
        uniform *= 2.0**-53
        return uniform


class Generator:
    """One agent's draws in Python's own integers, which for a single number are many times faster than an array."""

    def __init__(self, start: int, tick: int, draw: int) -> None:
        self._start, self._tick, self._draw = start, tick, draw

    def random(self) -> float:
        """A number in [0, 1)."""
        x = (self._start + _counter(self._tick, self._draw)) & _ALL
        self._draw += 1
        x = (x ^ x >> 30) * _FIRST_INT & _ALL
        x = (x ^ x >> 27) * _SECOND_INT & _ALL
        return ((x ^ x >> 31) >> 11) * 2.0**-53

    def uniform(self, low: float, high: float) -> float:
        return low + (high - low) * self.random()

    def choice(self, options: Sequence[T], weights: Sequence[float] | None = None) -> T:
        if weights is None:
            return options[int(self.random() * len(options))]
        ends = list(accumulate(weights))
        return options[bisect(ends, self.random() * ends[-1], hi=len(ends) - 1)]

    def shuffled(self, options: Sequence[T]) -> list[T]:
        return sorted(options, key=lambda _: self.random())
