"""Who follows whom. The edges are rows of the world, so following is logged and replayed like any other change."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

import numpy as np
from pydantic import Field, NonNegativeFloat

from simulation.core.actions import Action, ActionContext, Call
from simulation.core.components import Module
from simulation.core.draws import Draws, Ids
from simulation.core.effects import Create, Delete, Effect
from simulation.core.errors import PluginError, Refused, ScenarioError
from simulation.core.registry import Context, PlacedSpec, Registry
from simulation.core.scenario import Options
from simulation.core.world import Column, View

if TYPE_CHECKING:
    from scipy.sparse import csr_array

MAX_EDGES = 50_000_000


class GraphOptions(Options):
    topology: Literal["complete", "random", "small_world", "power_law"] = "random"
    # The mean number of neighbours. A small world and a power law need an even one.
    degree: NonNegativeFloat = 8
    rewire: float = Field(0.1, ge=0, le=1)
    # If so, each starting edge is a follow in both directions, and either can then be dropped alone.
    directed: bool = False


class Other(Options):
    agent_id: int


class SocialGraph(Module):
    concurrency_safe = True
    writes = ("edge",)

    def __init__(self, spec: PlacedSpec, ctx: Context) -> None:
        self.options = options = spec.parsed(GraphOptions)
        self.directed = options.directed
        self.n = n = ctx.scenario.population.n
        degree = n - 1 if options.topology == "complete" else options.degree
        if degree > n - 1:
            raise spec.error("degree", f"among {n} agents it can be at most {n - 1}")
        if options.topology in ("small_world", "power_law") and (degree % 2 or not degree):
            raise spec.error("degree", f"a {options.topology} graph needs an even degree of at least 2")
        self.edges = round(n * degree / 2)
        ctx.scenario.limit("edges", self.edges, f"{spec.path}.options.degree")
        if self.edges > MAX_EDGES:
            raise spec.error("degree", f"this graph would have {self.edges:,} edges, and {MAX_EDGES:,} is the limit")
        self._version: object = None

    def declare(self) -> Sequence[Column]:
        return [Column("edge", "source", "int"), Column("edge", "target", "int")]

    def actions(self) -> Sequence[Action]:
        return [
            Action("follow", "Follow another agent.", self._follow, Other, writes=("edge",)),
            Action("unfollow", "Stop following an agent.", self._unfollow, Other, writes=("edge",)),
        ]

    def initialize(self, view: View, rng: Draws) -> Sequence[Effect]:
        n, half = self.n, int(self.options.degree // 2)
        match self.options.topology:
            case "complete":
                source, target = np.triu_indices(n, 1)
            case "random":
                source, target = _random(n, self.edges, rng)
            case "small_world":
                source, target = _small_world(n, half, self.options.rewire, rng)
            case "power_law":
                source, target = _power_law(n, half, rng)
        if self.options.directed:
            source, target = np.concatenate([source, target]), np.concatenate([target, source])
        return [Create("edge", {"source": source, "target": target}, len(source))]

    def check(self) -> None:
        self.adjacency()

    def graph(self) -> "SocialGraph":
        return self

    def adjacency(self) -> "csr_array":
        """A row for each agent, true for each of its neighbours. It is rebuilt only when the graph has changed."""
        view = self.view
        version = [(view.count(entity), view.next_id(entity)) for entity in ("edge", "agent")]
        if version != self._version:
            from scipy.sparse import csr_array

            n, edges = view.next_id("agent"), view.ids("edge")
            source, target = (view.column(key)[edges].astype(np.int32) for key in ("edge.source", "edge.target"))
            if view.count("agent") < n:
                both_there = np.isin(source, view.ids("agent")) & np.isin(target, view.ids("agent"))
                source, target, edges = source[both_there], target[both_there], edges[both_there]
            self._edges = source, target, edges
            if not self.options.directed:
                source, target = np.concatenate([source, target]), np.concatenate([target, source])
            self._matrix = csr_array((np.ones(len(source), bool), (source, target)), shape=(n, n))
            self._version = version
        return self._matrix

    def neighbors(self, agent: int) -> Ids:
        matrix = self.adjacency()
        return matrix.indices[matrix.indptr[agent] : matrix.indptr[agent + 1]].astype(np.int64)

    def degree(self, agent: int) -> int:
        return len(self.neighbors(agent))

    def edge_count(self) -> int:
        return self.adjacency().nnz // (1 if self.options.directed else 2)

    def _follows(self, call: Call, view: View) -> bool:
        other = call.args["agent_id"]
        if other == call.agent or not view.has("agent", other):
            raise Refused(f"there is no other agent {other}")
        return other in self.neighbors(call.agent).tolist()

    def _follow(self, call: Call, ctx: ActionContext) -> Sequence[Effect]:
        edge = {"source": call.agent, "target": call.args["agent_id"]}
        return [] if self._follows(call, ctx.view) else [Create("edge", edge)]

    def _unfollow(self, call: Call, ctx: ActionContext) -> Sequence[Effect]:
        if not self._follows(call, ctx.view):
            return []
        (source, target, edges), other = self._edges, call.args["agent_id"]
        found = (source == call.agent) & (target == other)
        if not self.options.directed:
            found |= (source == other) & (target == call.agent)
        return [Delete("edge", edge) for edge in edges[found].tolist()]


def _random(n: int, count: int, rng: Draws) -> tuple[Ids, Ids]:
    """Exactly `count` different edges, every such graph equally likely."""
    if count > n * (n - 1) // 4:
        source, target = np.triu_indices(n, 1)
        kept = np.sort(rng.uniform(np.arange(len(source))).argsort()[:count])
        return source[kept], target[kept]
    keys, draw = np.arange(0), 0
    while missing := count - len(keys):
        a, b = ((rng.uniform(np.arange(missing), draw + end) * n).astype(np.int64) for end in (0, 1))
        keys = np.sort(np.concatenate([keys, (np.minimum(a, b) * n + np.maximum(a, b))[a != b]]))
        keys, draw = keys[np.diff(keys, prepend=-1) > 0], draw + 2
    return np.divmod(keys, n)


def _small_world(n: int, half: int, rewire: float, rng: Draws) -> tuple[Ids, Ids]:
    """Watts and Strogatz (1998). An edge stays in the ring if a few tries find it no free place."""
    source = np.repeat(np.arange(n), half)
    target = (source + np.tile(np.arange(1, half + 1), n)) % n
    moving = np.flatnonzero(rng.uniform(np.arange(len(source))) < rewire)
    for draw in range(1, 11):
        start, end = source[moving], (rng.uniform(moving, draw) * n).astype(np.int64)
        wanted = np.minimum(start, end) * n + np.maximum(start, end)
        free = np.zeros(len(moving), bool)
        free[np.unique(wanted, return_index=True)[1]] = True
        free &= (start != end) & ~np.isin(wanted, np.minimum(source, target) * n + np.maximum(source, target))
        target[moving[free]], moving = end[free], moving[~free]
        if not len(moving):
            break
    return source, target


def _power_law(n: int, links: int, rng: Draws) -> tuple[Ids, Ids]:
    """Barabási and Albert (1999), from a star. A random end of a random edge picks an agent by its degree."""
    ends = [end for leaf in range(links) for end in (links, leaf)]
    for agent in range(links + 1, n):
        generator, chosen = rng.generator(agent), set[int]()
        while len(chosen) < links:
            chosen.add(generator.choice(ends))
        ends += [end for other in sorted(chosen) for end in (agent, other)]
    return np.array(ends[0::2]), np.array(ends[1::2])


class PluginGraph:
    """Another module's `graph`. Nothing says when it has changed, so it is read anew each time."""

    directed = True

    def __init__(self, module: Module) -> None:
        self.module = module

    def adjacency(self) -> "csr_array":
        from scipy.sparse import csr_array

        view, graph = self.module.view, self.module.graph()
        if graph is None:
            raise PluginError(f"the graph of {self.module.name} must return an object with `neighbors`")
        ends = [(a, b) for a in view.ids("agent").tolist() for b in graph.neighbors(a) if view.has("agent", b)]
        source, target = np.array(ends, np.int32).reshape(-1, 2).T
        return csr_array((np.ones(len(ends), bool), (source, target)), shape=(view.next_id("agent"),) * 2)


def graph_of(spec: PlacedSpec, ctx: Context) -> SocialGraph | PluginGraph:
    for module in ctx.modules.values():
        if isinstance(module, SocialGraph):
            return module
        if type(module).graph is not Module.graph:
            return PluginGraph(module)
    raise ScenarioError(f"{spec.path}.kind", f"{spec.kind} needs the module social_graph, listed before it")


def register(registry: Registry) -> None:
    registry.modules.add("social_graph", SocialGraph)
