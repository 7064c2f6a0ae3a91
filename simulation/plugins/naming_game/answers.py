"""What a model answered in each state, as arrays that a stack of seeds can look up.

The answers themselves are in the gateway's recordings, keyed by rendered prompt. This is an index of them by state,
which spares rendering every prompt again.
"""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from simulation.core.draws import Floats, Ids
from simulation.core.folder import replacing


@dataclass
class Answers:
    options: int
    # The replies behind each row, or 0 where the rows are exact probabilities.
    samples: int = 0
    # In order. Each has a column of `ends`, the running sum of its options' chances: what is left is not valid.
    states: Ids = field(default_factory=lambda: np.empty(0, np.int64))
    ends: Floats = field(init=False)
    # A hash of each state's prompt.
    prompts: Ids = field(default_factory=lambda: np.empty(0, np.int64))

    def __post_init__(self) -> None:
        self.ends = np.empty((self.options, 0))

    def find(self, states: Ids) -> tuple[Ids, Ids]:
        """Each state's row, and the distinct states that have none."""
        if not len(self.states):
            return states, np.unique(states)
        rows = self.states.searchsorted(states)
        absent = states[self.states.take(rows, mode="clip") != states]
        return rows, np.unique(absent) if len(absent) else absent

    def nearest(self, states: Ids) -> Ids:
        above = np.minimum(self.states.searchsorted(states), len(self.states) - 1)
        below = np.maximum(above - 1, 0)
        return np.where(abs(self.states[above] - states) <= abs(states - self.states[below]), above, below)

    def add(self, states: Ids, prompts: Ids, weights: Floats | Ids) -> None:
        """`weights` has a row for each state, with a column for each option and a last for no valid answer."""
        sums, places = weights.cumsum(axis=1), self.states.searchsorted(states)
        self.ends = np.insert(self.ends, places, (sums[:, :-1] / sums[:, -1:]).T, axis=1)
        self.states, self.prompts = np.insert(self.states, places, states), np.insert(self.prompts, places, prompts)

    def load(self, path: Path) -> None:
        with np.load(path) as saved:
            self.states, self.ends, self.prompts = saved["states"], saved["ends"], saved["prompts"]
            self.samples = int(saved["samples"])

    def save(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as file:
            np.savez(file, states=self.states, ends=self.ends, prompts=self.prompts, samples=self.samples)
