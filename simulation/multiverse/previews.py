"""What each arm of a plan changes, in its prompts and elsewhere, found without calling a model."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from difflib import SequenceMatcher
from itertools import combinations
from typing import Any

from simulation.core.assembly import Assembly
from simulation.core.errors import ScenarioError, unknown
from simulation.core.registry import Registry
from simulation.core.scenario import Run, Scenario, Step
from simulation.llm.calls import Prompt
from simulation.llm.gateway import Gateway
from simulation.llm.schema import Role
from simulation.llm.site import declarations
from simulation.multiverse.arms import Arm, arms_of
from simulation.multiverse.plan import Plan
from simulation.plugins.llm import LLM
from simulation.plugins.naming_game.game import GameOptions, NamingGame
from simulation.plugins.naming_game.tabulated import Tabulated
from simulation.plugins.rehearsal import last_prompts

MOST_SHOWN = 100
_TICKS = 12
# Comparing takes time in the square of the length, and a rewritten passage is easier to read whole.
_MOST_WORDS = 2_000
_LEAST_LIKENESS = 0.6
_LONGEST_VALUE = 200
# Own name and partner's, oldest first. It reads differently backwards, and has both matches and mismatches.
_PLAYED = ((0, 1), (1, 0), (0, 0), (1, 0), (1, 1))
# The parts of a scenario that cannot reach a prompt, other than by leading the run to another state.
_BESIDE_THE_PROMPT = ("policy.", "roles.", "metrics.", "steps.")
# Fields of roles and call sites that are there for the reader. A run does the same whatever they say.
_ONLY_DESCRIBE = {"precision", "adaptation", "delegation", "signature"}


def preview(
    plan: Plan, registry: Registry, gateway: Gateway, progress: Callable[..., None] = lambda *_: None
) -> dict[str, Any]:
    """Check every arm, and describe the first `MOST_SHOWN`, as JSON values.

    Each of `arms` has its `changes` from its baseline, and for each call site whose prompt differs a `diff`.
    Each of `alike` is two levels of an axis that are `identical`, or that differ only in wording which the state shown
    does not reach. `progress` is called as `forecast` calls it.
    """
    arms = arms_of(plan, registry, gateway)
    _check_winners(plan, arms)
    shown: list[dict[str, Any]] = []
    total, by_name = min(len(arms), MOST_SHOWN), {arm.name: arm for arm in arms}
    prompts = _Prompts(registry, gateway, lambda tick: progress(len(shown), total, tick))
    nearest_first = sorted(arms, key=lambda arm: sum(arm.levels[axis.name] != axis.baseline for axis in plan.axes))
    for arm in nearest_first[:total]:
        progress(len(shown), total)
        shown.append(_described(arm, by_name[arm.baseline], prompts))
    roles = [role for arm in arms if arm.calls_model for role in declarations(arm.scenario)[0].values()]
    distinct = {(role.model, role.endpoint): role for role in roles}
    return {
        "count": len(arms),
        "models": [_model(role, gateway) for role in distinct.values()],
        "decided_by": list(dict.fromkeys(arm.decided_by for arm in arms)),
        "arms": shown,
        "alike": list(_alike(plan, by_name[arms[0].baseline], prompts)),
    }


def _check_winners(plan: Plan, arms: list[Arm]) -> None:
    """A misspelt name would otherwise come to light only once the runs had been paid for."""
    winners = {spec.label for spec in arms[0].scenario.metrics if spec.options.get("column") == "run.winner"}
    games = [(arm.scenario, spec) for arm in arms for spec in arm.scenario.modules if spec.kind == "naming_game"]
    names = {name for each, spec in games for name in GameOptions(**each.filled(spec.options, "modules")).names}
    for outcome in plan.outcomes if names else ():
        if outcome.metric in winners and outcome.equals and str(outcome.equals) not in names:
            raise ScenarioError(f"outcome {outcome.name!r}", unknown("name", str(outcome.equals), names))


def diff(before: str, after: str) -> list[tuple[str, str]]:
    """Stretches of text that are the `same`, `removed` or `added`: by the word where lines were only edited."""
    stretches: list[tuple[str, str]] = []
    for was, now in _aligned(SequenceMatcher(None, before.splitlines(True), after.splitlines(True))):
        words = [re.findall(r"\w+|\s+|.", text) for text in (was, now)]
        pairs = [(was, now)]
        if was != now and max(map(len, words)) <= _MOST_WORDS:
            matcher = SequenceMatcher(None, words[0], words[1], autojunk=False)
            pairs = list(_aligned(matcher)) if matcher.ratio() >= _LEAST_LIKENESS else pairs
        for old, new in pairs:
            stretches += [("same", old)] if old == new else [("removed", old), ("added", new)]
    return [stretch for stretch in stretches if stretch[1]]


def _aligned(matcher: Any) -> Iterator[tuple[str, str]]:
    """Alike and unlike stretches in turn. A lone space between two changes joins them, so that phrases stay whole."""
    was = now = ""
    for tag, start, end, other_start, other_end in matcher.get_opcodes():
        old, new = "".join(matcher.a[start:end]), "".join(matcher.b[other_start:other_end])
        if tag != "equal" or old == " " and was != now:
            was, now = was + old, now + new
        else:
            yield from [(was, now), (old, new)]
            was = now = ""
    yield was, now


class _Prompts:
    """Each call site's prompt for an agent with a history. Scenarios that must give the same share one rehearsal."""

    def __init__(self, registry: Registry, gateway: Gateway, progress: Callable[[int], None]) -> None:
        self.registry, self.gateway, self.progress = registry, gateway, progress
        self.known: dict[str, dict[str, str]] = {}

    def of(self, scenario: Scenario) -> dict[str, str]:
        key = repr([entry for entry in _effective(scenario).items() if not entry[0].startswith(_BESIDE_THE_PROMPT)])
        if key not in self.known:
            self.known[key] = {site: _shown(prompt) for site, prompt in self._rendered(scenario).items()}
        return self.known[key]

    def _rendered(self, scenario: Scenario) -> dict[str, Prompt]:
        parts = Assembly(scenario, self.registry, [0], self.gateway)
        readers = [provider for provider in parts.providers.values() if isinstance(provider, LLM | Tabulated)]
        game = next((module for module in parts.modules.values() if isinstance(module, NamingGame)), None)
        if game and readers:
            site = readers[0].site if isinstance(readers[0], Tabulated) else readers[0].site(game.actions())
            played = (_PLAYED * game.memory.length)[-game.memory.length :]
            # Earlier wins have left the memory, so that a cumulative score is not the window's.
            window = game.inputs(memory := game.memory.encode(played))["score"]
            inputs = game.inputs(memory, window + 3 * game.options.match)
            if len(readers) == 1 and site.declaration.signature.inputs.keys() <= inputs.keys():
                return {site.name: site.example(inputs)}
        if not any(isinstance(reader, LLM) for reader in readers):
            return {}
        steps = [
            Step(run=Run(ticks=min(step.run.ticks or _TICKS, _TICKS), until=step.run.until)) if step.run else step
            for step in scenario.steps
        ]
        return last_prompts(scenario.model_copy(update={"steps": steps}), 0, self.registry, self.gateway, self.progress)


def _model(role: Role, gateway: Gateway) -> dict[str, Any]:
    endpoint = gateway.endpoint(role)
    price = endpoint.price(role.model)
    return {
        "model": role.model,
        "endpoint": role.endpoint,
        "synthetic": endpoint.kind == "scripted",
        "priced": price is not None,
        "free": price is not None and not price.input and not price.output,
    }


def _shown(prompt: Prompt) -> str:
    return "\n\n".join([prompt.text, *(f"[tool]\n{' '.join(tool)}" for tool in prompt.tools)]) + "\n"


def _described(arm: Arm, baseline: Arm, prompts: _Prompts) -> dict[str, Any]:
    before, after = prompts.of(baseline.scenario), prompts.of(arm.scenario)
    return {
        "name": arm.name,
        "levels": arm.levels,
        "is_baseline": arm is baseline,
        "buried": arm.buried,
        "changes": [
            {"key": key, "before": _brief(was), "after": _brief(now)}
            for key, (was, now) in _changes(baseline.scenario, arm.scenario).items()
        ],
        "prompts": [
            {"call_site": site, "diff": diff(before.get(site, ""), after.get(site, ""))}
            for site in before | after
            if arm is baseline or before.get(site) != after.get(site)
        ],
    }


def _alike(plan: Plan, baseline: Arm, prompts: _Prompts) -> Iterator[dict[str, Any]]:
    for axis in plan.axes:
        # A level that every exclusion keeps from the baseline's company was never checked there.
        alone = [rule[axis.name] for rule in plan.exclude if axis.name in rule and _at_baseline(plan, rule, axis.name)]
        levels = [level for level in axis.levels if level not in map(str, alone)]
        scenarios = {level: baseline.scenario.changed({axis.key: axis.levels[level]}) for level in levels}
        effective = {level: _effective(scenario) for level, scenario in scenarios.items()}
        for one, other in combinations(levels, 2):
            changed = _differing(effective[one], effective[other])
            wording = all(key.startswith("call_sites.") and ".binding." in key for key in changed)
            if not changed or wording and prompts.of(scenarios[one]) == prompts.of(scenarios[other]):
                yield {"axis": axis.name, "levels": [one, other], "identical": not changed}


def _at_baseline(plan: Plan, rule: Mapping[str, Any], but: str) -> bool:
    return all(str(level) == plan.factors[name][0] for name, level in rule.items() if name != but)


def _changes(one: Scenario, other: Scenario) -> dict[str, tuple[Any, Any]]:
    return _differing(_effective(one), _effective(other))


def _differing(one: Mapping[str, Any], other: Mapping[str, Any]) -> dict[str, tuple[Any, Any]]:
    return {key: (one.get(key), other.get(key)) for key in {**one, **other} if one.get(key) != other.get(key)}


def _effective(scenario: Scenario) -> dict[str, Any]:
    """What a run reads, by dotted key: parameters are put in their places, so one that feeds nothing is not here."""
    document = scenario.model_dump(mode="json", exclude={"name", "description"})
    # An outside simulation is handed the parameters themselves.
    parameters = {"params": document.pop("params")}
    document = scenario.filled(document, "scenario") | (parameters if scenario.adapter else {})
    if document["roles"] and all(isinstance(role, dict) and role.get("model") for role in document["roles"].values()):
        declared: Mapping[str, Any]
        roles, call_sites = declarations(scenario)
        for section, declared in (("roles", roles), ("call_sites", call_sites)):
            document[section] = {
                name: each.model_dump(mode="json", exclude=_ONLY_DESCRIBE) for name, each in declared.items()
            }
    return dict(_flat(document, ""))


def _flat(value: Any, key: str) -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict) and key.endswith(".fields."):
        # A table's columns come in this order.
        yield key[:-1], list(value.items())
    elif isinstance(value, dict):
        for name, entry in value.items():
            yield from _flat(entry, f"{key}{name}.")
    elif isinstance(value, list) and value and all(isinstance(entry, dict) for entry in value):
        for index, entry in enumerate(value):
            yield from _flat(entry, f"{key}{entry.get('name') or entry.get('kind') or index}.")
    else:
        yield key[:-1], value


def _brief(value: Any) -> str:
    text = value if isinstance(value, str) and value else json.dumps(value, ensure_ascii=False)
    return text if len(text) <= _LONGEST_VALUE else text[:_LONGEST_VALUE] + "…"
