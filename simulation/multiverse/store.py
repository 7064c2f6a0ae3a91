"""An experiment's folder. Whatever is in it is finished, so running the plan again does only the rest."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from simulation.core.errors import SimulationError
from simulation.core.folder import replacing
from simulation.core.scenario import dump_yaml, read_scenario
from simulation.multiverse.arms import Arm
from simulation.multiverse.plan import Plan
from simulation.multiverse.sweep import Sweep


@dataclass(frozen=True)
class ArmRuns:
    """`sweep` holds the completed runs, and `resampled` all those of the table's bootstrap."""

    arm: Arm
    sweep: Sweep | None
    failed: dict[int, str]
    resampled: Sweep | None = None

    @classmethod
    def of(
        cls, plan: Plan, arm: Arm, stacks: Sequence[Sweep], alone: Sequence[dict[str, Any]], bootstrap: Sequence[Sweep]
    ) -> "ArmRuns":
        """From what has been saved, each in the order of its seeds. `alone` has the results of runs by themselves."""
        if not stacks and not alone:
            return cls(arm, None, {})
        sweep = Sweep.joined(stacks) if stacks else Sweep.of_results(alone)
        wanted, failed = sweep.seeds < plan.seeds, sweep.failures != ""
        reasons = zip(sweep.seeds[wanted & failed].tolist(), sweep.failures[wanted & failed].tolist(), strict=True)
        whole = sum(len(part.seeds) for part in bootstrap) >= len(plan.bootstrap.seeds)
        kept = wanted & ~failed
        completed = sweep if kept.all() else sweep.only(kept) if kept.any() else None
        return cls(arm, completed, dict(reasons), Sweep.joined(bootstrap) if whole else None)


def write(path: Path, data: bytes) -> None:
    """Whole or not at all, whenever the process is killed."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as file:
        file.write(data)


class Store:
    def __init__(self, out: Path, plan: Plan) -> None:
        self.out, self.plan = out, plan
        self.tables = out / "tables"
        # Named by the seeds too, because a bootstrap plays on the part of a table that they filled.
        self._bootstrap = f"bootstrap-{plan.seeds}-{plan.bootstrap.resamples}x{plan.bootstrap.seeds_each}"

    def folder(self, arm: Arm) -> Path:
        return self.out / "arms" / arm.folder

    def claim(self, arms: Sequence[Arm]) -> None:
        """Refuse to mix runs of different scenarios under one arm's name."""
        for arm in arms:
            folder = self.folder(arm)
            if any(folder.glob("seed*")) and not self._is_same(arm):
                raise SimulationError(
                    f"{self.out} holds runs of the arm {arm.name!r} with other settings or files "
                    f"(see {folder / 'scenario.yaml'}). Give the same settings to continue, or choose another folder."
                )
        for arm in (arm for arm in arms if not any(self.folder(arm).glob("seed*"))):
            document = arm.scenario.model_dump(mode="json", exclude_defaults=True)
            write(self.folder(arm) / "scenario.yaml", dump_yaml(document).encode())
            write(self.folder(arm) / "fingerprint", arm.fingerprint.encode())

    def _is_same(self, arm: Arm) -> bool:
        """A fingerprint ignores the order of keys, which matters in a call site: it is that of a slot's columns."""
        if (self.folder(arm) / "fingerprint").read_text() != arm.fingerprint:
            return False
        pair = (arm.scenario, read_scenario(self.folder(arm) / "scenario.yaml")) if arm.calls_model else ()
        return len({json.dumps(each.filled(each.call_sites, "call_sites"), default=str) for each in pair}) <= 1

    def run_folder(self, arm: Arm, seed: int) -> Path:
        return self.folder(arm) / f"seed-{seed}"

    def sweep_file(self, arm: Arm, seeds: Sequence[int], resampled: bool = False) -> Path:
        kind = self._bootstrap if resampled else "seeds"
        return self.folder(arm) / f"{kind}-{seeds[0]:09}-{seeds[-1]:09}.npz"

    def result_file(self, arm: Arm, seed: int) -> Path:
        return self.folder(arm) / f"seed-{seed}.json"

    def record(self, arm: Arm, seed: int, document: dict[str, Any]) -> None:
        """What a run by itself came to: its `result.json`, or only a status and a reason."""
        write(self.result_file(arm, seed), json.dumps(document).encode())

    def missing(self, arm: Arm) -> list[int]:
        """A run by itself that failed is tried again, as its cause may have been mended. In a stack it would recur."""
        runs = self.read(arm, with_bootstrap=False)
        done = {*(runs.sweep.seeds.tolist() if runs.sweep else ()), *(runs.failed if arm.stacked else ())}
        return [seed for seed in range(self.plan.seeds) if seed not in done]

    def read(self, arm: Arm, with_bootstrap: bool = True) -> ArmRuns:
        paths = (self.result_file(arm, seed) for seed in range(0 if arm.stacked else self.plan.seeds))
        alone = [json.loads(path.read_bytes()) for path in paths if path.exists()]
        bootstrap = self._sweeps(arm, self._bootstrap) if with_bootstrap else []
        return ArmRuns.of(self.plan, arm, self._sweeps(arm, "seeds"), alone, bootstrap)

    def _sweeps(self, arm: Arm, kind: str) -> list[Sweep]:
        return [Sweep.from_bytes(path.read_bytes()) for path in sorted(self.folder(arm).glob(f"{kind}-*.npz"))]
