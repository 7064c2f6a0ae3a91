"""Ways to choose a name without calling a model. Neither reads a prompt, so neither sees the payoffs."""

from abc import abstractmethod
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import PositiveInt

from simulation.core.components import FAILED, CohortProvider, CohortRequest
from simulation.core.draws import Draws, Ids
from simulation.core.errors import unknown
from simulation.core.registry import Context, PlacedSpec
from simulation.core.scenario import Options
from simulation.core.world import View
from simulation.plugins.naming_game.game import game_of
from simulation.plugins.naming_game.published import POLICY_COUNTS, PUBLISHED_POLICIES
from simulation.plugins.naming_game.table import ENOUGH, PolicyTable, read_table


class TableDriven(CohortProvider):
    """A provider that draws from a table. A multiverse says which, and bootstraps one that is `uncertain`."""

    stackable = True
    provenance = "surrogate"
    decided_by: str
    caveat = ""
    uncertain = True
    file: Path | None = None
    # For a bootstrap: seed k plays resample number k // seeds_per_resample in place of the table itself.
    seeds_per_resample: int | None = None

    def specification(self) -> Mapping[str, Any]:
        return {"measured": {self.name: {"decided_by": self.decided_by}}}

    @abstractmethod
    def explain(self, agent: int, memory: int, world: Callable[[], View]) -> dict[str, Any]:
        """What this agent's decision at the current tick is drawn from. `world` gives the world, at some cost."""


class NameProvider(CohortProvider):
    stackable = True

    def __init__(self, spec: PlacedSpec, ctx: Context) -> None:
        self.game = game_of(spec, ctx)

    def decide(self, request: CohortRequest, view: View, rng: Draws) -> Ids:
        offered = {choice.args.get("name"): index for index, choice in enumerate(request.action_space)}
        places = np.array([offered.get(name, FAILED) for name in self.game.names])
        return places.take(self.names(request.agents, request.observation["memory"], view, rng))

    @abstractmethod
    def names(self, agents: Ids, memory: Ids, view: View, rng: Draws) -> Ids: ...


class TableOptions(Options):
    # A published policy's name, or a CSV file beside the scenario or in the working folder.
    table: str
    seeds_per_resample: PositiveInt | None = None


@cache
def _published(names: tuple[str, ...], model: str) -> PolicyTable:
    return read_table(POLICY_COUNTS, names, model)


def _files(table: str, spec: PlacedSpec, ctx: Context) -> list[Path]:
    if ctx.scenario.confined and table.isalnum():
        # More likely a misspelt policy than a file.
        return []
    beside = ctx.scenario.path(table, f"{spec.path}.options.table")
    return [beside] if ctx.scenario.confined else [path for path in (beside, Path(table)) if path.is_file()]


class TableProvider(NameProvider, TableDriven):
    """Draw a name with the frequency that the table gives it for the agent's memory."""

    def __init__(self, spec: PlacedSpec, ctx: Context) -> None:
        super().__init__(spec, ctx)
        options = spec.parsed(TableOptions)
        self.seeds_per_resample, self.decided_by = options.seeds_per_resample, "a table of counts"
        if options.seeds_per_resample:
            resamples = len(ctx.world.seeds) / options.seeds_per_resample
            ctx.scenario.limit("resamples", resamples, f"{spec.path}.options.seeds_per_resample")
        if options.table in PUBLISHED_POLICIES:
            if sorted(self.game.names) != ["M", "Q"]:
                raise spec.error("table", "the published policies know only the names Q and M")
            self.table = _published(tuple(self.game.names), options.table)
            policy = PUBLISHED_POLICIES[options.table]
            self.decided_by = f"published policy ({policy.model})"
            self.caveat = policy.caveat and f"{policy.model}: {policy.caveat}"
        elif found := _files(options.table, spec, ctx):
            self.table, self.file = read_table(found[0], self.game.names), found[0].resolve()
        else:
            raise spec.error("table", unknown("published policy or file", options.table, PUBLISHED_POLICIES))
        self.thresholds = np.empty((0, 0))

    def _prepare(self, seeds: Ids) -> None:
        table, size = self.table, self.seeds_per_resample
        if size:
            numbers, of_run = np.unique(seeds // size, return_inverse=True)
            tables = [table.probabilities(table.resampled(number)) for number in numbers.tolist()]
            self.first_row = of_run * len(tables[0])
        else:
            tables = [table.probabilities()]
        self.thresholds = np.concatenate(tables).cumsum(axis=1).T[:-1].copy()

    def names(self, agents: Ids, memory: Ids, view: View, rng: Draws) -> Ids:
        if not self.thresholds.size:
            self._prepare(view.seeds)
        rows = memory
        if self.game.memory.length > self.table.memory.length:
            rows = self.table.memory.recent(memory, self.table.memory.length)
        if self.seeds_per_resample:
            rows = rows + self.first_row[agents // view.population]
        return (rng.uniform(agents) >= self.thresholds.take(rows, axis=1)).sum(axis=0)

    def explain(self, agent: int, memory: int, world: Callable[[], View]) -> dict[str, Any]:
        table = self.table
        row = table.memory.recent(np.array([memory]), table.memory.length).item()
        counts, own = table.pooled()[row], int(table.counts[table.states == row].sum())
        return {
            "decided_by": self.decided_by,
            "memory": self.game.inputs(memory)["history"],
            "options": [
                {"option": name, "count": count, "chance": count / counts.sum().item()}
                for name, count in zip(self.game.names, counts.tolist(), strict=True)
            ],
            "own_decisions": own,
            "pooled": own < ENOUGH,
        }


class Majority(NameProvider):
    """Say the name heard most often in memory, and break ties at random. It works for any number of names."""

    def __init__(self, spec: PlacedSpec, ctx: Context) -> None:
        super().__init__(spec, ctx)
        spec.parsed(Options)

    def names(self, agents: Ids, memory: Ids, view: View, rng: Draws) -> Ids:
        heard = np.stack(list(self.game.memory.partners(memory)))
        votes = [(heard == name).sum(axis=0) + rng.uniform(agents, name) for name in range(len(self.game.names))]
        return np.argmax(votes, axis=0)
