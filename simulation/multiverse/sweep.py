"""Many seeds of one scenario, stacked in one world. A sweep keeps outcomes, trajectories and counts, but no log."""

from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO
from types import NoneType
from typing import Any

import numpy as np

from simulation.core.assembly import Assembly
from simulation.core.decisions import Gateway
from simulation.core.draws import Floats, Ids
from simulation.core.errors import ScenarioError
from simulation.core.loop import Simulation
from simulation.core.registry import Registry
from simulation.core.result import COUNTS
from simulation.core.scenario import Scenario
from simulation.core.world import Array
from simulation.plugins import default_registry
from simulation.plugins.naming_game.tabulated import Tabulated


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
    # Why a run failed, or nothing. A failed run's other entries mean nothing.
    failures: Array
    # How many replies a run drew from a model's table: the calls that it would have made live.
    asked: Ids

    @classmethod
    def of_results(cls, documents: Sequence[dict[str, Any]]) -> "Sweep":
        """From the `result.json` of runs by themselves."""

        def gathered(section: str) -> dict[str, list[Any]]:
            names = dict.fromkeys(name for document in documents for name in document.get(section, ()))
            return {name: [document.get(section, {}).get(name) for document in documents] for name in names}

        trajectories = {}
        for name, paths in gathered("trajectories").items():
            values = _column([value for path in paths for value in path or ()])
            if values is not None and values.dtype.kind != "U":
                trajectories[name] = Trajectories(np.array([len(path or ()) for path in paths]), values.astype(float))
        columns = {name: _column(values) for name, values in gathered("metrics").items()}
        counts = {name: values for name, values in gathered("integrity").items() if name in COUNTS}
        return cls(
            np.array([document["seed"] for document in documents]),
            {name: column for name, column in columns.items() if column is not None},
            {name: np.array([value or 0 for value in values]) for name, values in counts.items()},
            trajectories,
            np.array(["" if each["status"] == "completed" else each["reason"] or "failed" for each in documents]),
            np.zeros(len(documents), np.int64),
        )

    def only(self, kept: Array) -> "Sweep":
        """The runs for which `kept` is true."""
        arrays = self._arrays()
        masks = {f"values/{name}": np.repeat(kept, each.lengths) for name, each in self.trajectories.items()}
        return self._from_arrays({name: values[masks.get(name, kept)] for name, values in arrays.items()})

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
            "failures": self.failures,
            "asked": self.asked,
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
        seeds = arrays["seeds"]
        failures, asked = arrays.get("failures", np.full(len(seeds), "")), arrays.get("asked", np.zeros_like(seeds))
        return cls(seeds, under("outcomes/"), under("integrity/"), trajectories, failures, asked)


def run_sweep(
    scenario: Scenario, seeds: Sequence[int], registry: Registry | None = None, gateway: Gateway | None = None
) -> Sweep:
    """Run these seeds together. Each gives what it gives when run alone."""
    return sweep_of(Assembly(scenario, registry or default_registry(), seeds, gateway))


def why_not_stackable(parts: Assembly) -> ScenarioError | None:
    if parts.scenario.adapter:
        return ScenarioError("adapter", "an outside simulation cannot share a world; run each seed alone")
    for path, component in parts.components.items():
        if not component.stackable:
            return ScenarioError(path, f"{component.name} cannot share a world between seeds; run each seed alone")
    for index, step in enumerate(parts.scenario.steps):
        if step.run and step.run.until and index < len(parts.scenario.steps) - 1:
            # The runs would start the next step at different ticks, and a stack has one clock.
            return ScenarioError(f"steps.{index}.run.until", "stacked seeds can stop early only in the last step")
        if step.intervene and step.intervene.calls:
            return ScenarioError(f"steps.{index}", "stacked seeds take no manual calls; run each seed alone")
    return None


def sweep_of(parts: Assembly) -> Sweep:
    if error := why_not_stackable(parts):
        raise error
    simulation, seeds = Simulation(parts, log=None), parts.world.seeds
    tables = [provider for provider in parts.providers.values() if isinstance(provider, Tabulated)]
    for table in tables:
        table.in_stack = True
    simulation.run()
    trajectories = {}
    for name, points in simulation.measured.items():
        runs, values = (np.concatenate(column) for column in zip(*points, strict=True))
        if values.ndim == 1 and values.dtype.kind in "biuf":
            trajectories[name] = Trajectories(np.bincount(runs), values[np.argsort(runs, kind="stable")].astype(float))
    columns = {name: _column(np.asarray(values).tolist()) for name, values in simulation.outcomes.items()}
    failures, asked = [""] * len(seeds), np.zeros(len(seeds), np.int64)
    for table in tables:
        failures = [table.failures.get(run, reason) for run, reason in enumerate(failures)]
        asked += table.asked
    outcomes = {name: column for name, column in columns.items() if column is not None}
    return Sweep(seeds, outcomes, simulation.counts, trajectories, np.array(failures), asked)


def _column(values: Sequence[Any]) -> Array | None:
    """One metric of many runs, with NaN or empty text where a run gave none. None for a metric that is a list."""
    kinds = set(map(type, values))
    if kinds <= {bool, int, float, NoneType}:
        return np.array(values, float if NoneType in kinds else None)
    return np.array([value or "" for value in values]) if kinds <= {str, NoneType} else None
