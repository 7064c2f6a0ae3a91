"""Many seeds of one scenario, stacked in one world. A sweep keeps outcomes, trajectories and counts, but no log."""

from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO

import numpy as np

from simulation.core.assembly import Assembly
from simulation.core.draws import Floats, Ids
from simulation.core.errors import ScenarioError
from simulation.core.loop import Simulation
from simulation.core.registry import Registry
from simulation.core.scenario import Scenario
from simulation.core.world import Array
from simulation.plugins import default_registry


@dataclass(frozen=True)
class Trajectories:
    """Each run's measurements, one run after another. Runs stop at different times, so their lengths differ."""

    lengths: Ids
    values: Floats

    def of(self, run: int) -> Floats:
        start = self.lengths[:run].sum()
        return self.values[start : start + self.lengths[run]]

    def mean(self) -> Floats:
        """The mean over all runs at each time. A run that has stopped keeps its last value, and so never drops out."""
        ends, longest = self.lengths.cumsum(), int(self.lengths.max())
        times = np.arange(len(self.values)) - np.repeat(ends - self.lengths, self.lengths)
        stopped = np.bincount(self.lengths, self.values[ends - 1]).cumsum()[:longest]
        return (np.bincount(times, self.values) + stopped) / len(self.lengths)


@dataclass(frozen=True)
class Sweep:
    """Every array has an entry for each seed, in the order of `seeds`."""

    seeds: Ids
    outcomes: dict[str, Array]
    integrity: dict[str, Ids]
    trajectories: dict[str, Trajectories]

    @classmethod
    def joined(cls, parts: Sequence["Sweep"]) -> "Sweep":
        arrays = [part._arrays() for part in parts]
        return cls._from_arrays({name: np.concatenate([each[name] for each in arrays]) for name in arrays[0]})

    def to_bytes(self) -> bytes:
        buffer = BytesIO()
        np.savez(buffer, allow_pickle=False, **self._arrays())
        return buffer.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> "Sweep":
        return cls._from_arrays(dict(np.load(BytesIO(data))))

    def _arrays(self) -> dict[str, Array]:
        return {
            "seeds": self.seeds,
            **{f"outcomes/{name}": values for name, values in self.outcomes.items()},
            **{f"integrity/{name}": values for name, values in self.integrity.items()},
            **{f"lengths/{name}": each.lengths for name, each in self.trajectories.items()},
            **{f"values/{name}": each.values for name, each in self.trajectories.items()},
        }

    @classmethod
    def _from_arrays(cls, arrays: dict[str, Array]) -> "Sweep":
        def under(prefix: str) -> dict[str, Array]:
            return {name.removeprefix(prefix): values for name, values in arrays.items() if name.startswith(prefix)}

        values = under("values/")
        trajectories = {name: Trajectories(lengths, values[name]) for name, lengths in under("lengths/").items()}
        return cls(arrays["seeds"], under("outcomes/"), under("integrity/"), trajectories)


def run_sweep(scenario: Scenario, seeds: Sequence[int], registry: Registry | None = None) -> Sweep:
    """Run these seeds together. Each gives what it gives when run alone."""
    parts = Assembly(scenario, registry or default_registry(), seeds)
    for path, component in parts.components.items():
        if not component.stackable:
            raise ScenarioError(path, f"{component.name} cannot share a world between seeds; run each seed alone")
    for index, step in enumerate(scenario.steps[:-1]):
        if step.run and step.run.until:
            # The runs would start the next step at different ticks, and a stack has one clock.
            raise ScenarioError(f"steps.{index}.run.until", "stacked seeds can stop early only in the last step")
    simulation = Simulation(parts, log=None)
    simulation.run()
    trajectories = {}
    for name, points in simulation.measured.items():
        runs, values = (np.concatenate(column) for column in zip(*points, strict=True))
        trajectories[name] = Trajectories(np.bincount(runs), values[np.argsort(runs, kind="stable")].astype(float))
    outcomes = {name: np.array(np.asarray(values).tolist()) for name, values in simulation.outcomes.items()}
    return Sweep(parts.world.seeds, outcomes, simulation.counts, trajectories)
