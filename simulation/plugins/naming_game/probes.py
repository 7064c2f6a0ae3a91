"""Probes: what one agent says in a few synthetic memory states, with no game around it."""

from collections.abc import Mapping, Sequence
from itertools import permutations
from math import ceil

import numpy as np

from simulation.core.assembly import Assembly
from simulation.core.errors import ScenarioError
from simulation.llm.calls import Prompt
from simulation.llm.gateway import Gateway
from simulation.llm.site import Site
from simulation.plugins.llm import LLM
from simulation.plugins.naming_game.game import NamingGame
from simulation.plugins.naming_game.providers import TableProvider
from simulation.plugins.naming_game.tabulated import Tabulated

# Own names/partner's, oldest first. A mirror swaps the two names, and the last pair is the headline.
EMPTY = "/"
PAIRS = (("M/M", "Q/Q"), ("Q/M", "M/Q"), ("MQ/QM", "QM/MQ"))
STATES = (EMPTY, *(state for pair in PAIRS for state in pair))

# For each state: Q, M, and not valid.
Weights = Mapping[str, Sequence[float]]


def probe(parts: Assembly, gateway: Gateway, samples: int, label: str) -> tuple[Weights, bool]:
    """The weights, and whether they are counts. Otherwise they are in exact proportion."""
    game, source = game_to_probe(parts), answerer(parts)
    if isinstance(source, TableProvider):
        memory = source.table.memory
        rows = source.table.pooled()[memory.recent(np.array(_memories(game)), memory.length)]
        counts = rows[:, [game.names.index("Q"), game.names.index("M")]].tolist()
        return {state: [*row, 0] for state, row in zip(STATES, counts, strict=True)}, True
    prompts, each = questions(parts, source, samples)
    sampled = source.why_not_weighed(gateway) is not None
    weights = source.sample(gateway, prompts, each, label) if sampled else source.weigh(gateway, prompts)
    by_state = weights.reshape(len(STATES), -1, weights.shape[1]).sum(axis=1)
    said = np.array([(option.args or {}).get("name", "") for option in source.options] + [""])
    columns = np.transpose([by_state[:, said == name].sum(axis=1) for name in ("Q", "M", "")])
    return dict(zip(STATES, columns.tolist(), strict=True)), sampled


def questions(parts: Assembly, site: Site, samples: int) -> tuple[list[Prompt], int]:
    """Each state's prompt in each order of the options, and how many of a state's samples each order gets."""
    game, shown = game_to_probe(parts), range(len(site.options))
    orders = list(permutations(shown)) if site.declaration.binding.actions.shuffle else [tuple(shown)]
    prompts = [site.render(game.inputs(memory), order) for memory in _memories(game) for order in orders]
    return prompts, ceil(samples / len(orders))


def _memories(game: NamingGame) -> list[int]:
    sides = ([map(game.names.index, side) for side in state.split("/")] for state in STATES)
    return [game.memory.encode(zip(own, partner, strict=True)) for own, partner in sides]


def game_to_probe(parts: Assembly) -> NamingGame:
    for game in parts.modules.values():
        if isinstance(game, NamingGame) and sorted(game.names) == ["M", "Q"] and game.memory.length >= 2:
            return game
    raise ScenarioError("probes", "they need the naming game, with the names Q and M and a memory of at least 2")


def answerer(parts: Assembly) -> Site | TableProvider:
    actions = game_to_probe(parts).actions()
    for provider in parts.providers.values():
        if isinstance(provider, Tabulated):
            return provider.site
        if isinstance(provider, LLM):
            return provider.site(actions)
        if isinstance(provider, TableProvider):
            return provider
    raise ScenarioError("probes", "they need a model or a table to ask")
