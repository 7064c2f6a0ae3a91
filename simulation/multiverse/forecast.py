"""The calls, tokens and money that a plan will need, from a pilot that calls no model."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from simulation.core.assembly import Assembly
from simulation.core.draws import Ids
from simulation.core.errors import ScenarioError
from simulation.core.registry import Registry
from simulation.llm.gateway import Gateway
from simulation.llm.recordings import Usage
from simulation.llm.site import Site
from simulation.multiverse.arms import Arm, arms_of, probed
from simulation.multiverse.plan import Plan
from simulation.multiverse.sweep import sweep_of, why_not_stackable
from simulation.plugins import default_registry
from simulation.plugins.naming_game.player import SAMPLES
from simulation.plugins.naming_game.probes import answerer, questions
from simulation.plugins.naming_game.tabulated import Tabulated
from simulation.plugins.rehearsal import rehearse

_MOST_SEEDS, _MOST_AGENTS = 10_000, 240_000
_PROMPTS_MEASURED = 30


@dataclass(frozen=True)
class Forecast:
    usage: Usage
    # The calls that the tabulated arms would make if they were live.
    calls_if_live: int


class _Pilot(Tabulated):
    """Leans towards the names that it has heard, and converges in about as many rounds as published models do."""

    def fill(self, states: Ids) -> None:
        heard = np.stack(list(self.game.memory.partners(self.memory_of(states))))
        said = [self.game.said(option.args or {}) for option in self.site.options]
        weights = [((heard == name).sum(axis=0) + 0.1) ** 1.5 * (name >= 0) for name in [*said, -1]]
        self.answers.add(states, states, np.transpose(weights))


def forecast(
    plan: Plan,
    registry: Registry | None = None,
    gateway: Gateway | None = None,
    only_probes: bool = False,
    progress: Callable[..., None] = lambda *_: None,
) -> Forecast:
    """For the whole plan, whatever has been recorded already. Every arm is checked on the way.

    `progress` is told how many arms have been piloted, of how many, and at each tick of a rehearsal also that tick.
    """
    registry, gateway = registry or default_registry(), gateway or Gateway()
    arms = [arm for arm in arms_of(plan, registry, gateway) if arm.calls_model]
    usage, calls_if_live = Usage(), 0
    # The states that each table needs, and each game's calls and states.
    tables: dict[str, Ids] = {}
    played: dict[str, tuple[int, Ids]] = {}
    for arm in probed(plan, arms):
        parts = Assembly(arm.scenario, registry, [0], gateway)
        if plan.probes and isinstance(site := answerer(parts), Site):
            prompts, each = questions(parts, site, plan.probes.samples)
            calls = len(prompts) * (each if site.why_not_weighed(gateway) else 1)
            usage = usage.plus(gateway.estimate(site.role, prompts, calls))
    for done, arm in enumerate(() if only_probes else arms):
        progress(done, len(arms))
        seeds = range(min(plan.seeds, max(1, _MOST_AGENTS // max(1, arm.population)), _MOST_SEEDS))
        if not (piloted := _piloted(arm, registry, gateway, seeds)):
            one_run = rehearse(arm.scenario, 0, registry, gateway, partial(progress, done, len(arms)))
            usage = usage.plus(one_run, plan.seeds)
            continue
        parts, pilot = piloted
        if (game := _game(arm, pilot)) not in played:
            played[game] = round(sweep_of(parts).asked.mean() * plan.seeds), pilot.answers.states
        calls, states = played[game]
        if not arm.live:
            known = tables.get(pilot.fingerprint, states[:0])
            states = tables[pilot.fingerprint] = np.union1d(known, states)
            calls, calls_if_live = (len(states) - len(known)) * max(1, pilot.answers.samples), calls_if_live + calls
        prompts = [pilot.prompt(state) for state in states[:: len(states) // _PROMPTS_MEASURED + 1].tolist()]
        usage = usage.plus(gateway.estimate(pilot.site.role, prompts, calls))
    return Forecast(usage, calls_if_live)


def _game(arm: Arm, pilot: _Pilot) -> str:
    """A pilot reads no prompt and never fails, so arms that differ only in those play the same games."""
    rest = arm.scenario.filled(arm.scenario.model_dump(exclude={"params", "roles", "call_sites"}), "scenario")
    return repr([rest, pilot.orders, pilot.cumulative, [option.args for option in pilot.site.options]])


def _piloted(arm: Arm, registry: Registry, gateway: Gateway, seeds: Sequence[int]) -> tuple[Assembly, _Pilot] | None:
    """A naming game with its player replaced. Agents that chose at random, as in a rehearsal, would never converge."""
    if all(spec.kind != "naming_player" for spec in arm.scenario.providers):
        return None
    registry = registry.copy()
    registry.providers.entries["naming_player"] = lambda spec, ctx: _Pilot(
        spec, ctx, spec.options["call_site"], spec.options.get("samples", SAMPLES)
    )
    try:
        parts = Assembly(arm.scenario, registry, seeds, gateway)
    except ScenarioError:
        # A live game that could not be tabulated.
        return None
    pilot = next(provider for provider in parts.providers.values() if isinstance(provider, _Pilot))
    return None if why_not_stackable(parts) else (parts, pilot)
