"""One seed by itself, to inspect what a sweep only counted."""

from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from pathlib import Path

from simulation.core.decisions import Gateway
from simulation.core.registry import Registry
from simulation.core.result import Result
from simulation.core.run import Progress, resume, run
from simulation.core.scenario import Scenario
from simulation.llm import gateway as llm
from simulation.llm.recordings import Usage
from simulation.plugins import default_registry
from simulation.plugins.rehearsal import rehearse
from simulation.protocol.describing import run_document
from simulation.protocol.specification import Specification


def run_scenario(
    scenario: Scenario,
    seed: int,
    registry: Registry | None = None,
    out: Path | None = None,
    gateway: Gateway | None = None,
    progress: Progress | None = None,
    specification: Specification | None = None,
) -> Result:
    """Run one seed with its event log, or through its adapter. `out` becomes its run directory.

    An outage or a spent budget raises `Paused`, and `resume_run(out)` then takes the run up again.
    The run's spec.yaml keeps the words of `specification`, where the scenario came from one.
    """
    with _given_or_own(gateway, out) as gateway:
        describe = partial(run_document, author=specification)
        return run(scenario, seed, registry or default_registry(), out, gateway, progress, describe)


def resume_run(
    out: Path,
    registry: Registry | None = None,
    gateway: Gateway | None = None,
    progress: Progress | None = None,
    plugins: Iterable[Path] = (),
    allow_edits: bool = False,
) -> Result:
    """Go on from the last checkpoint of a run that was paused, killed or stopped by an error."""
    with _given_or_own(gateway, out) as gateway:
        return resume(out, registry or default_registry(), gateway, progress, plugins, allow_edits, run_document)


def estimate_run(scenario: Scenario, seed: int = 0, registry: Registry | None = None) -> Usage:
    """The calls, tokens and money that a live run would use. It calls no model."""
    return rehearse(scenario, seed, registry or default_registry(), llm.Gateway())


def _given_or_own(gateway: Gateway | None, out: Path | None) -> AbstractContextManager[Gateway]:
    return nullcontext(gateway) if gateway else llm.Gateway.of(out) if out else llm.Gateway()
