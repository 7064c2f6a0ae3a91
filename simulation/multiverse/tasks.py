"""The pieces that an experiment is cut into. Each depends only on its arm and seeds, and saves its own result."""

import shutil
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from math import ceil

from simulation.core.assembly import Assembly
from simulation.core.decisions import Gateway
from simulation.core.errors import Paused, SimulationError
from simulation.core.folder import Folder
from simulation.core.registry import Registry
from simulation.core.run import Progress, resume, run
from simulation.multiverse.arms import Arm
from simulation.multiverse.plan import Plan
from simulation.multiverse.store import Store, write
from simulation.multiverse.sweep import sweep_of
from simulation.plugins.naming_game.providers import TableDriven
from simulation.plugins.naming_game.tabulated import Tabulated
from simulation.protocol.describing import run_document

# Enough for arrays to pay off, and few enough to be saved every second or so.
_AGENTS_IN_A_STACK = 240_000


@dataclass(frozen=True)
class Task:
    arm: Arm
    seeds: Sequence[int]
    resampled: bool = False

    def do(self, store: Store, registry: Registry, gateway: Gateway | None, progress: Progress | None = None) -> None:
        """`progress` is told each tick of a run by itself, and may raise `Paused` to stop it."""
        self.arm.check_unchanged()
        if self.arm.stacked:
            self._stack(store, registry, gateway)
        else:
            self.alone(store, registry, gateway, progress)

    def _stack(self, store: Store, registry: Registry, gateway: Gateway | None) -> None:
        scenario = self.arm.scenario
        if self.resampled:
            scenario = scenario.changed({"metrics": [m.model_dump() | {"every": None} for m in scenario.metrics]})
        parts = Assembly(scenario, registry, self.seeds, gateway)
        indexes = []
        for provider in parts.providers.values():
            if isinstance(provider, TableDriven) and self.resampled:
                provider.seeds_per_resample = store.plan.bootstrap.seeds_each
            if isinstance(provider, Tabulated):
                path = store.tables / f"{provider.fingerprint}.npz"
                if path.exists():
                    provider.answers.load(path)
                indexes.append((provider.answers, path, len(provider.answers.states)))
        try:
            sweep = sweep_of(parts)
        finally:
            for answers, path, before in indexes:
                if len(answers.states) > before:
                    answers.save(path)
        write(store.sweep_file(self.arm, self.seeds, self.resampled), sweep.to_bytes())

    def alone(
        self, store: Store, registry: Registry, gateway: Gateway | None, progress: Progress | None = None
    ) -> None:
        """Run its one seed with an event log, even if the arm could be stacked."""
        arm, [seed] = self.arm, self.seeds
        folder = Folder(store.run_folder(arm, seed))
        try:
            if folder.result.exists() and not arm.scenario.adapter:
                result = resume(folder.path, registry, gateway, progress, describe=run_document)
            else:
                shutil.rmtree(folder.path, ignore_errors=True)
                result = run(arm.scenario, seed, registry, folder.path, gateway, progress, run_document)
            result.log.close()
        except (Paused, OSError):
            raise
        except Exception as error:
            arm.check_unchanged()
            reason = str(error) if isinstance(error, SimulationError) else f"{type(error).__name__}: {error}"
            store.record(arm, seed, {"seed": seed, "status": "failed", "reason": reason})
        else:
            store.record(arm, seed, folder.read_result())


def run_tasks(arms: Sequence[Arm], missing: Callable[[Arm], Sequence[int]], workers: int = 1) -> list[Task]:
    """Seed by seed and not arm by arm, so that an experiment that stops early has arms to compare."""
    pieces = ceil(workers / len(arms))
    tasks = [Task(arm, seeds) for arm in arms for seeds in _cut(arm, missing(arm), pieces)]
    return sorted(tasks, key=lambda task: task.seeds[0])


def bootstrap_tasks(plan: Plan, arms: Sequence[Arm]) -> list[Task]:
    uncertain = [arm for arm in arms if arm.uncertain]
    return [Task(arm, seeds, resampled=True) for arm in uncertain for seeds in _cut(arm, plan.bootstrap.seeds, 2)]


def _cut(arm: Arm, seeds: Sequence[int], pieces: int) -> Iterator[range]:
    size = 1
    if arm.stacked:
        most = _AGENTS_IN_A_STACK // arm.population
        # A model fills a table faster from one stack, whose prompts it gets together.
        size = max(1, most if arm.calls_model else min(most, max(most // 10, ceil(len(seeds) / pieces))))
    for _, unbroken in groupby(enumerate(seeds), lambda pair: pair[1] - pair[0]):
        places = [seed for _, seed in unbroken]
        whole = range(places[0], places[-1] + 1)
        yield from (whole[start : start + size] for start in range(0, len(whole), size))
