"""Ask a model once for each distinct prompt, on demand, and play any number of seeds from its answers."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from hashlib import sha256
from itertools import permutations
from math import factorial
from typing import Any

import numpy as np

from simulation.core.components import FAILED, CohortRequest
from simulation.core.draws import Draws, Floats, Ids, key
from simulation.core.errors import ScenarioError, SimulationError, unknown
from simulation.core.limits import most
from simulation.core.registry import Context, PlacedSpec
from simulation.core.world import Array, View
from simulation.llm.calls import Prompt
from simulation.llm.gateway import Gateway
from simulation.llm.site import Site
from simulation.llm.specification import example
from simulation.plugins.naming_game.answers import Answers
from simulation.plugins.naming_game.game import game_of
from simulation.plugins.naming_game.providers import TableDriven

# A state is one number: from the top, the order of the options, the memory newest first, and a cumulative score.
# Neighbouring states are therefore alike.
_SCORE_BITS = 40
_MOST_MEMORIES = most("states")
# Calls sent together, which bounds the replies held in memory.
_BATCH = 4_000
# A model's probabilities may cover its whole vocabulary.
_REPLIES_SHOWN = 50


class NotInTable(SimulationError):
    """A state that has not been asked about, in a process that has no gateway."""


class Tabulated(TableDriven):
    reads_prompt = True
    reads = ("agent.score",)
    # In a stack, one run's failure is noted and the others go on.
    in_stack = False

    def __init__(self, spec: PlacedSpec, ctx: Context, call_site: str, samples: int) -> None:
        self.game = game = game_of(spec, ctx)
        ctx.scenario.limit("samples", samples, f"{spec.path}.options.samples")
        self.site = site = Site.declared(ctx.scenario, call_site, game.actions(), f"{spec.path}.options.call_site")
        declared, count = site.declaration, len(site.options)
        if missing := declared.signature.inputs.keys() - game.inputs(0).keys():
            raise ScenarioError(f"{site.path}.signature.inputs", unknown("input", min(missing), game.inputs(0)))
        if declared.resolution.retries.feedback is not None:
            cause = "a retry that quotes the last reply cannot be tabulated; run it live"
            raise ScenarioError(f"{site.path}.resolution.retries.feedback", cause)
        self.memories = game.memory.base**game.memory.length
        if self.memories * (factorial(count) if declared.binding.actions.shuffle else 1) > _MOST_MEMORIES:
            raise spec.error("decide", "these names and this memory give too many states to tabulate; run it live")
        self.orders = list(permutations(range(count))) if declared.binding.actions.shuffle else [tuple(range(count))]
        self.cumulative = game.options.score == "cumulative" and "score" in declared.signature.inputs
        self.gateway = ctx.gateway if isinstance(ctx.gateway, Gateway) else None
        self.uncertain = self.gateway is None or site.why_not_weighed(self.gateway) is not None
        self.samples, self.answers = samples, Answers(count, samples if self.uncertain else 0)
        self.decided_by = f"tabulated ({f'{samples} samples a prompt' if self.uncertain else 'token probabilities'})"
        # For each run by its place: how many replies it drew, and why it failed.
        self.asked = np.zeros(len(ctx.world.seeds), np.int64)
        self.failures: dict[int, str] = {}

    @cached_property
    def fingerprint(self) -> str:
        """The same for all arms whose states have the same prompts and whose replies are read alike."""
        parts = [
            self.site.declaration.model_dump_json(exclude={"resolution": {"retries", "failure"}}),
            self.site.role.model_dump_json(),
            self.game.options.model_dump_json(include={"names", "memory", "match", "mismatch", "score"}),
        ]
        return sha256(f"{parts} {self.samples}".encode()).hexdigest()[:24]

    def specification(self) -> Mapping[str, Any]:
        """A table belongs to no one run, so this describes every recorded call to its model."""
        site = self.site
        builds = self.gateway.recordings.answered_by() if self.gateway else []
        measured = {
            "decided_by": self.decided_by,
            "call_site": site.name,
            "answered_by": [build for build in builds if build["asked"] == site.role.model],
        }
        shown = example(site.declaration, self.game.inputs(self.game.memory.encode([(0, 1)])), self.game.actions())
        return {"call_sites": {site.name: {"example": shown}}, "measured": {self.name: measured}}

    def check(self) -> None:
        full = self.game.memory.encode([(0, 1)] * self.game.memory.length)
        for memory in (0, full):
            self.site.render(self.game.inputs(memory))

    def explain(self, agent: int, memory: int, world: Callable[[], View]) -> dict[str, Any]:
        assert self.gateway
        site, agents, view = self.site, np.array([agent]), world() if self.cumulative else self.view
        states = self._states(agents, np.array([memory]), view, self.rng)
        prompt, rows = self.prompt(states.item()), self._rows(states)
        labels: list[str | None] = [*(option.label for option in site.options), None]
        drawn: list[str | None] = []
        while len(drawn) < site.most_attempts and not any(drawn):
            drawn.append(labels[self._attempt(agents, rows, view, self.rng, len(drawn)).item()])
        replies: Any = Counter()
        for reply, chance in site.replies(self.gateway, prompt, self.answers.samples):
            read = site.read(reply, prompt)
            text = "\n".join([reply.text, *(f"{tool}({given})" for tool, given in reply.tool_calls)])
            replies[text, None if read.option is None else labels[read.option], read.detail] += chance
        chances = np.diff(self.answers.ends[:, rows.item()], prepend=0, append=1).tolist()
        return {
            "decided_by": self.decided_by,
            "memory": self.game.inputs(memory)["history"],
            "options": [{"option": label, "chance": chance} for label, chance in zip(labels, chances, strict=True)],
            "messages": [message._asdict() for message in prompt.messages],
            "samples": self.answers.samples,
            "replies": [
                {"text": text, "option": option, "problem": problem, "chance": chance}
                for (text, option, problem), chance in replies.most_common(_REPLIES_SHOWN)
            ],
            "more_replies": max(0, len(replies) - _REPLIES_SHOWN),
            "drawn": drawn,
        }

    def _states(self, agents: Ids, memory: Ids, view: View, rng: Draws) -> Ids:
        order = (rng.uniform(agents, 1) * len(self.orders)).astype(np.int64)
        states = (order * self.memories + self._reversed.take(memory)) << _SCORE_BITS
        if self.cumulative:
            states += view.column("agent.score").take(agents) + 2 ** (_SCORE_BITS - 1)
        return states

    def decide(self, request: CohortRequest, view: View, rng: Draws) -> Ids:
        agents = request.agents
        states = self._states(agents, request.observation["memory"], view, rng)
        # A failed run is brought to its end on one name, without the model.
        asking = ~np.isin(agents // view.population, list(self.failures)) if self.failures else slice(None)
        options = np.zeros(len(agents), np.int64)
        options[asking] = self._resolve(agents[asking], self._rows(states[asking]), request, view, rng)
        offered = [(choice.action, choice.args) for choice in request.action_space]
        wanted = [(option.action.name, option.args) for option in self.site.options]
        return np.array([offered.index(each) if each in offered else FAILED for each in wanted] + [FAILED])[options]

    def prompt(self, state: int) -> Prompt:
        order, memory = divmod(state >> _SCORE_BITS, self.memories)
        total = state % 2**_SCORE_BITS - 2 ** (_SCORE_BITS - 1) if self.cumulative else None
        return self.site.render(self.game.inputs(self._reversed.item(memory), total), self.orders[order])

    def fill(self, states: Ids) -> None:
        if self.gateway is None:
            raise NotInTable("tabulated decisions need a gateway for the prompts that their table lacks")
        size = max(1, _BATCH // max(1, self.answers.samples))
        for start in range(0, len(states), size):
            batch = states[start : start + size]
            prompts = [self.prompt(state) for state in batch.tolist()]
            hashes = np.array([key(repr(prompt)) for prompt in prompts]).view(np.int64)
            self.answers.add(batch, hashes, self._ask(self.gateway, prompts))

    def memory_of(self, states: Ids) -> Ids:
        return self._reversed[(states >> _SCORE_BITS) % self.memories]

    @cached_property
    def _reversed(self) -> Ids:
        """Each memory's code with its digits the other way round."""
        digits = (self.game.memory.base,) * self.game.memory.length
        return np.arange(self.memories).reshape(digits).T.ravel()

    def _ask(self, gateway: Gateway, prompts: Sequence[Prompt]) -> Floats | Ids:
        if self.answers.samples:
            return self.site.sample(gateway, prompts, self.answers.samples)
        return self.site.weigh(gateway, prompts)

    def _rows(self, states: Ids) -> Ids:
        if self.seeds_per_resample:
            # A bootstrap only measures noise, so a state that no real run reached borrows its neighbour's answers.
            return self.answers.nearest(states)
        rows, absent = self.answers.find(states)
        if len(absent):
            self.fill(absent)
            rows, _ = self.answers.find(states)
        return rows

    def _attempt(self, agents: Ids, rows: Ids, view: View, rng: Draws, attempt: int) -> Ids:
        """The option of one reply for each agent, or the number of options where the reply is not valid."""
        draws, runs = rng.uniform(agents, 2 + attempt), agents // view.population
        np.add.at(self.asked, runs, 1)
        if self.seeds_per_resample:
            # The draw picks one of the resample's replies, and which of the original replies that is depends only on
            # the prompt and the resample. So every arm that has this prompt has the same resample of it.
            samples, number = self.answers.samples, view.seeds[runs] // self.seeds_per_resample
            reply = self.answers.prompts[rows] + number * samples + (draws * samples).astype(np.int64)
            draws = Draws(reply, 1, "resample").for_runs(np.arange(len(agents)))
        return (draws >= self.answers.ends.take(rows, axis=1)).sum(axis=0)

    def _resolve(self, agents: Ids, rows: Ids, request: CohortRequest, view: View, rng: Draws) -> Ids:
        """Retry and take the failure action as a live call would, so that nothing is renormalised away."""
        site, invalid = self.site, len(self.site.options)
        options = self._attempt(agents, rows, view, rng, 0)
        waiting: Array = np.flatnonzero(options == invalid)
        if not len(waiting):
            return options
        if not self.seeds_per_resample:
            hopeless = self.answers.ends[-1, rows[waiting]] == 0
            for place in waiting[hopeless].tolist():
                seen = self.game.memory.decode(self.memory_of(self.answers.states[rows[[place]]]).item())
                state = "/".join("".join(self.game.names[each[side]] for each in seen) for side in (0, 1))
                self._fail(
                    agents[place : place + 1],
                    view,
                    f"no reply is valid when the memory is {state if seen else 'empty'}",
                )
            waiting = waiting[~hopeless]
        for attempt in range(1, site.most_attempts):
            if not len(waiting):
                break
            request.counted += [("parse_failures", agents[waiting]), ("retries", agents[waiting])]
            options[waiting] = self._attempt(agents[waiting], rows[waiting], view, rng, attempt)
            waiting = waiting[options[waiting] == invalid]
        stuck, resolution = agents[waiting], site.declaration.resolution
        request.counted.append(("parse_failures", stuck))
        if resolution.failure.action == "stop" or resolution.retries.count == "unlimited":
            self._fail(stuck, view, f"an agent gave no valid answer in {site.most_attempts} attempts")
        elif site.failure_options:
            options[waiting] = np.take(
                site.failure_options, (rng.uniform(stuck) * len(site.failure_options)).astype(int)
            )
            request.counted += [("failed", stuck), ("fallbacks", stuck)]
        return options

    def _fail(self, agents: Ids, view: View, cause: str) -> None:
        if self.seeds_per_resample or not len(agents):
            return
        if not self.in_stack:
            raise SimulationError(f"{self.site.path}: {cause}")
        for run in (agents // view.population).tolist():
            self.failures.setdefault(run, f"{self.site.path}: {cause}")
