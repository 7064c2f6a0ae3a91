"""Run a plan into a folder, or carry on with it there."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

from simulation.core.assembly import Assembly
from simulation.core.errors import Paused
from simulation.core.folder import Folder
from simulation.core.registry import Registry
from simulation.llm.address import RECORDINGS, Address
from simulation.llm.gateway import Gateway
from simulation.multiverse.arms import Arm, arms_of, probed
from simulation.multiverse.plan import Plan, Probes
from simulation.multiverse.portable import dump_plan
from simulation.multiverse.probes import summarise_probes
from simulation.multiverse.store import ArmRuns, Store, write
from simulation.multiverse.tasks import Task, bootstrap_tasks, run_tasks
from simulation.multiverse.workers import in_processes, in_threads
from simulation.plugins import default_registry
from simulation.plugins.naming_game.probes import probe

_PLAN = "plan.yaml"
# A stage's name, how much of it is done, and how much there is.
Progress = Callable[[str, int, int], None]


def run_multiverse(
    plan: Plan,
    out: Path,
    *,
    registry: Registry | None = None,
    gateway: Gateway | None = None,
    workers: int = 1,
    progress: Progress = lambda stage, done, total: None,
) -> dict[str, Any]:
    """Do whatever of the plan `out` does not hold yet, write the results there, and return `summary.json`'s content.

    An outage, a spent budget or Ctrl-C gives the status `paused`, with the results so far. More than one worker
    starts processes, so call it under `if __name__ == "__main__"`. They cannot be given a registry built in code.
    """
    workers, registry = 1 if registry else workers, registry or default_registry()
    store, reason = Store(out, plan), ""
    probes: dict[str, Any] = {}
    with _opened(plan, out, registry, gateway) as (gateway, arms):
        begin_folder(store, arms)
        try:
            _probe(plan, arms, registry, gateway, progress, probes)
            _do("Runs", run_tasks(arms, store.missing, workers), store, registry, gateway, workers, progress)
            left = [t for t in bootstrap_tasks(plan, arms) if not store.sweep_file(t.arm, t.seeds, True).exists()]
            _do("Bootstrap", left, store, registry, gateway, workers, progress)
        except (Paused, KeyboardInterrupt) as pause:
            reason = str(pause) or "interrupted"
        runs = [store.read(arm) for arm in arms]
        summary = summary_of(plan, runs, probes, gateway, reason)
        finish_folder(store, summary, runs)
    return summary


def run_probes(
    plan: Plan,
    out: Path,
    *,
    registry: Registry | None = None,
    gateway: Gateway | None = None,
    progress: Progress = lambda stage, done, total: None,
) -> dict[str, Any]:
    """Only the probes, into `probes.json` and `probes.html`. The multiverse in the same folder reuses their calls."""
    from simulation.multiverse.report import report_html

    plan, registry = plan.model_copy(update={"probes": plan.probes or Probes()}), registry or default_registry()
    reason = ""
    probes: dict[str, Any] = {}
    with _opened(plan, out, registry, gateway) as (gateway, arms):
        try:
            _probe(plan, arms, registry, gateway, progress, probes)
        except (Paused, KeyboardInterrupt) as pause:
            reason = str(pause) or "interrupted"
        unplayed = [ArmRuns(arm, None, {}) for arm in probed(plan, arms)]
        summary = summary_of(plan.model_copy(update={"outcomes": [], "seeds": 0}), unplayed, probes, gateway, reason)
        write(out / "probes.json", json.dumps(summary, indent=1).encode())
        write(out / "probes.html", report_html(summary).encode())
    return summary


def is_launched(plan: Plan, out: Path) -> bool:
    """Whether the folder was last run with this very plan."""
    return (out / _PLAN).is_file() and (out / _PLAN).read_bytes() == dump_plan(plan).encode()


def begin_folder(store: Store, arms: Sequence[Arm]) -> None:
    store.claim(arms)
    write(store.out / _PLAN, dump_plan(store.plan).encode())


def finish_folder(store: Store, summary: dict[str, Any], runs: Sequence[ArmRuns]) -> None:
    # Slow to import, and of no use to a worker.
    from simulation.multiverse.report import write_results

    write_results(store.out, summary, runs)


def use_calls_of(experiment: Path, run: Path) -> None:
    """Note in a run's folder that its calls are recorded in the experiment's."""
    Address(experiment / RECORDINGS).leave_in(run)


def probe_arm(plan: Plan, arm: Arm, registry: Registry, gateway: Gateway) -> dict[str, Any]:
    assert plan.probes
    parts = Assembly(arm.scenario, registry, [0], gateway)
    # Each arm has samples of its own, so that arms with equal prompts show the probes' noise.
    return summarise_probes(*probe(parts, gateway, plan.probes.samples, f"probe/{arm.name}"))


@contextmanager
def _opened(plan: Plan, out: Path, registry: Registry, given: Gateway | None) -> Iterator[tuple[Gateway, list[Arm]]]:
    with nullcontext(given) if given else Gateway.of(out, plan.budget) as gateway:
        arms = arms_of(plan, registry, gateway)
        if given and any(arm.calls_model for arm in arms):
            gateway.recordings.cap(plan.budget)
            if plan.budget.money is not None:
                # Under a cap on money, a model without a price is a mistake.
                arms_of(plan, registry, gateway)
        out.mkdir(parents=True, exist_ok=True)
        with Folder(out).locked():
            if any(arm.calls_model for arm in arms):
                gateway.serve(out)
            yield gateway, arms


def _probe(
    plan: Plan, arms: Sequence[Arm], registry: Registry, gateway: Gateway, progress: Progress, found: dict[str, Any]
) -> None:
    chosen = probed(plan, arms)
    for arm in chosen:
        progress("Probes", len(found), len(chosen))
        found[arm.name] = probe_arm(plan, arm, registry, gateway)
        progress("Probes", len(found), len(chosen))


def _do(
    stage: str, tasks: list[Task], store: Store, registry: Registry, gateway: Gateway, workers: int, progress: Progress
) -> None:
    if not tasks:
        return
    total, finished = sum(len(task.seeds) for task in tasks), list[int]()

    def done(task: Task) -> None:
        finished.append(len(task.seeds))
        progress(stage, sum(finished), total)

    progress(stage, 0, total)
    in_processes([task for task in tasks if not task.arm.live], store, registry, gateway, done, workers)
    in_threads([task for task in tasks if task.arm.live], store, registry, gateway, done)


def summary_of(
    plan: Plan, runs: Sequence[ArmRuns], probes: dict[str, Any], gateway: Gateway, reason: str
) -> dict[str, Any]:
    """The content of `summary.json`. `reason` says why the experiment stopped short, if it did."""
    from simulation.multiverse.summary import summarise

    summary = summarise(plan, runs)
    summary.update(status="paused" if reason else "completed", reason=reason, cost={}, answered_by=[])
    for arm in summary["arms"]:
        arm["probes"] = probes.get(arm["name"])
    if any(each.arm.calls_model for each in runs):
        tabulated = [each.sweep for each in runs if each.sweep and each.arm.calls_model and each.arm.stacked]
        summary["cost"] = gateway.recordings.spent()._asdict() | {
            "faults": gateway.recordings.faults(),
            "calls_if_live": sum(int(sweep.asked.sum()) for sweep in tabulated),
        }
        asked = {model for arm in summary["arms"] for model in arm["models"]}
        summary["answered_by"] = [build for build in gateway.recordings.answered_by() if build["asked"] in asked]
        for model in sorted(asked):
            # Not by fingerprint, which some services vary from one call to the next.
            names = sorted({build["model"] for build in summary["answered_by"] if build["asked"] == model})
            if len(names) > 1:
                summary["caveats"].append(f"Calls to {model} were answered by different models: {', '.join(names)}.")
    return summary
