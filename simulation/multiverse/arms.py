"""From a plan to its arms, each assembled and checked before anything is run or paid for."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from itertools import product
from math import prod
from os.path import isfile
from pathlib import Path
from typing import Any

from simulation.core.assembly import Assembly
from simulation.core.decisions import Gateway
from simulation.core.errors import PluginError, ScenarioError, SimulationError, unknown
from simulation.core.installed import installed
from simulation.core.loop import Simulation
from simulation.core.registry import Registry
from simulation.core.result import COUNTS
from simulation.core.scenario import Scenario
from simulation.llm.endpoints import synthetic_caveat
from simulation.multiverse.plan import MODEL, Plan
from simulation.multiverse.sweep import why_not_stackable
from simulation.plugins.naming_game.probes import answerer
from simulation.plugins.naming_game.providers import TableDriven

BASELINE = "baseline"
MAX_ARMS = 10_000


@dataclass(frozen=True)
class Arm:
    name: str
    # The name without the model's, and the name of the arm that this one is compared with.
    variant: str
    baseline: str
    levels: dict[str, str]
    buried: bool
    scenario: Scenario
    decided_by: str
    calls_model: bool
    stacked: bool
    # Whether it is decided by a table of counts or samples, which is itself uncertain.
    uncertain: bool
    population: int
    caveat: str
    # Files that it reads, wherever they were found.
    tables: tuple[Path, ...] = ()

    @property
    def live(self) -> bool:
        return self.calls_model and not self.stacked

    @property
    def folder(self) -> str:
        words = "-".join(re.findall(r"[a-z0-9]+", self.name.lower()))[:60]
        return f"{words}-{sha256(self.name.encode()).hexdigest()[:6]}"

    @cached_property
    def fingerprint(self) -> str:
        return self._fingerprint_now()

    def check_unchanged(self) -> None:
        """Each run reads its files afresh, so one that is edited in mid-experiment would mix two scenarios."""
        if self._fingerprint_now() != self.fingerprint:
            raise SimulationError(
                f"a file of the arm {self.name!r}, such as a plugin or a table, was changed while it was running. "
                "Put it back to continue, or choose another folder."
            )

    def _fingerprint_now(self) -> str:
        """Changes with the scenario, and with any file that it names."""
        document = self.scenario.model_dump(mode="json", exclude={"folder", "description"}, exclude_defaults=True)
        state = sha256(json.dumps(document, sort_keys=True).encode())
        for path in [*_named_files(self.scenario, list(_texts(document))), *self.tables]:
            if isfile(path):  # noqa: PTH113  Path.is_file raises for a prompt, which is too long to be a name.
                state.update(path.read_bytes())
        return state.hexdigest()


def arms_of(plan: Plan, registry: Registry, gateway: Gateway | None) -> list[Arm]:
    for index, axis in enumerate(plan.axes):
        if axis.branch and axis.branch not in COUNTS:
            raise ScenarioError(f"axes.{index}.branch", unknown("integrity count", axis.branch, COUNTS))
    arms = []
    for prefix, variant, levels, changed in arm_scenarios(plan):
        with in_arm(prefix + variant):
            found = _checked(plan, changed, registry, gateway)
            if not found["calls_model"] and not changed.adapter:
                _refuse_prompt_axes(plan, levels, changed, found["decided_by"])
        buried = any(a.determinability == "buried" and levels[a.name] != a.baseline for a in plan.axes)
        arms.append(Arm(prefix + variant, variant, prefix + BASELINE, levels, buried, changed, **found))
    return arms


def arm_scenarios(plan: Plan) -> Iterator[tuple[str, str, dict[str, str], Scenario]]:
    """For each arm: the model's part of its name, the rest of its name, its levels, and its scenario, unassembled."""
    scenario = plan.scenario.changed(plan.settings)
    for model, settings in (plan.models or {"": {}}).items():
        prefix, crossed = (f"{model}: ", {MODEL: model}) if len(plan.models) > 1 else ("", {})
        for levels in _design(plan):
            levels = crossed | levels
            if any(all(levels[axis] == str(level) for axis, level in rule.items()) for rule in plan.exclude):
                continue
            variant = _variant(plan, levels)
            with in_arm(prefix + variant):
                changed = scenario.changed(settings) if settings else scenario
                changed = changed.changed({a.key: a.levels[levels[a.name]] for a in plan.axes})
            yield prefix, variant, levels, changed


@contextmanager
def in_arm(name: str) -> Iterator[None]:
    try:
        yield
    except PluginError as error:
        raise PluginError(f"arm {name!r}: {error}") from None
    except ScenarioError as error:
        raise ScenarioError(f"arm {name!r}, {error.path}", error.cause) from None


def probed(plan: Plan, arms: Sequence[Arm]) -> list[Arm]:
    """Whatever the design, probes vary one axis at a time."""
    return [arm for arm in arms if plan.probes and sum(arm.levels[a.name] != a.baseline for a in plan.axes) <= 1]


def _design(plan: Plan) -> list[dict[str, str]]:
    baseline = {axis.name: axis.baseline for axis in plan.axes}
    if plan.design == "one_at_a_time":
        return [baseline, *(baseline | {axis.name: level} for axis in plan.axes for level in list(axis.levels)[1:])]
    if (size := prod(len(axis.levels) for axis in plan.axes)) > MAX_ARMS:
        raise ScenarioError("design", f"this factorial has {size:,} arms, and the most is {MAX_ARMS:,}")
    return [dict(zip(baseline, levels, strict=True)) for levels in product(*(axis.levels for axis in plan.axes))]


def _variant(plan: Plan, levels: Mapping[str, str]) -> str:
    """The levels that differ from the baseline's, each with its axis unless it speaks for itself."""
    every = [BASELINE, "True", "False", "None", *(level for axis in plan.axes for level in axis.levels)]
    differing = [(axis.name, levels[axis.name]) for axis in plan.axes if levels[axis.name] != axis.baseline]
    words = [level if every.count(level) == 1 and level[:1].isalpha() else f"{a}={level}" for a, level in differing]
    return " + ".join(words) or BASELINE


def _checked(plan: Plan, scenario: Scenario, registry: Registry, gateway: Gateway | None) -> dict[str, Any]:
    parts = Assembly(scenario, registry, [0], gateway)
    if plan.probes:
        answerer(parts)
    if scenario.adapter:
        parts.adapter()
    else:
        Simulation(parts, log=None).start()
    metrics = [metric.label for metric in scenario.metrics]
    for index, outcome in enumerate(() if scenario.adapter else plan.outcomes):
        for name in filter(None, (outcome.metric, outcome.censored_unless)):
            # A provider's audit joins the metrics as NAME.key.
            if name not in metrics and name.partition(".")[0] not in parts.providers:
                raise ScenarioError(f"outcomes.{index}", unknown("metric", name, metrics))
    providers = parts.providers.values()
    tables = [provider for provider in providers if isinstance(provider, TableDriven)]
    calls_model = any(getattr(provider, "reads_prompt", False) for provider in providers)
    way = "live" if calls_model else "adapter" if scenario.adapter else "rules"
    stacked = why_not_stackable(parts) is None
    return {
        "decided_by": tables[0].decided_by if tables else way,
        "caveat": synthetic_caveat(scenario) if calls_model else tables[0].caveat if tables else "",
        "tables": tuple(table.file for table in tables if table.file),
        "population": parts.scenario.population.n,
        "calls_model": calls_model,
        "stacked": stacked,
        "uncertain": stacked and any(table.uncertain for table in tables),
    }


def _refuse_prompt_axes(plan: Plan, levels: Mapping[str, str], scenario: Scenario, decided_by: str) -> None:
    for axis in plan.axes:
        if levels[axis.name] == axis.baseline:
            continue
        pair = scenario, scenario.changed({axis.key: axis.levels[axis.baseline]})
        modules, roles, sites = (
            [each.filled(each.model_dump()[part], part) for each in pair] for part in ("modules", "roles", "call_sites")
        )
        if modules[0] != modules[1]:
            # A memory that the module itself keeps shorter is shorter for a rule too.
            for site in (site for each in sites for site in each.values()):
                site.get("binding", {}).pop("history", None)
        if roles[0] != roles[1] or sites[0] != sites[1]:
            raise ScenarioError(
                f"axis {axis.name!r}",
                f"it changes how a model is prompted or read, but the decisions come from {decided_by}, where no "
                "prompt is read. Its curve would be flat whatever a model would do. Name a model, or drop the axis",
            )


def _named_files(scenario: Scenario, texts: Sequence[str]) -> list[Path]:
    """Any text may be a file's name to some plugin."""
    known = installed("plugins")
    if not scenario.confined:
        return [*map(scenario.path, texts), *(known[name] for name in scenario.plugins if name in known)]
    named = installed("data") | installed("scripts")
    return [*scenario.plugin_files(), *(named[text] for text in texts if text in named)]


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts(item)
