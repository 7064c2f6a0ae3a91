"""A call site at work: render, ask, parse, retry, and take the failure action.

site = Site.declared(ctx.scenario, "choose", actions, path)
site.render({"memory": [...]}, order=(1, 0))       # a Prompt, which can key a table
site.ask(gateway, [Question(...), ...])            # live decisions
site.weigh(gateway, prompts)                       # exact probabilities, where `why_not_weighed` is None
site.sample(gateway, prompts, k)                   # counts of k raw replies through the real parser
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from simulation.core.actions import Action
from simulation.core.draws import Draws, Floats, Ids
from simulation.core.errors import ScenarioError, SimulationError, unknown
from simulation.core.scenario import Scenario, checked
from simulation.llm.backends import demo
from simulation.llm.calls import Finish, Key, ModelCall, Prompt, Reply
from simulation.llm.confined import confined_role
from simulation.llm.gateway import Gateway
from simulation.llm.options import offered
from simulation.llm.parsing import Reader, Reading
from simulation.llm.rendering import Renderer
from simulation.llm.schema import CallSite, Role

# "Unlimited" retries stop here, or a model that can never answer would be paid for ever.
MOST_ATTEMPTS = 200


@dataclass(frozen=True)
class Question:
    """`order` is a row of `Site.orders`. `uniform`, in [0, 1), is for the failure action of that name."""

    key: Key
    inputs: Mapping[str, Any]
    order: Sequence[int]
    uniform: float


@dataclass(frozen=True)
class Attempt:
    prompt: Prompt
    reply: Reply
    reading: Reading


@dataclass
class Outcome:
    """`option` indexes `Site.options`. It is None where the failure action leaves the choice to the executor."""

    option: int | None = None
    args: Mapping[str, Any] = field(default_factory=dict)
    attempts: list[Attempt] = field(default_factory=list)
    # How many entries each input lost to the token budget.
    dropped: dict[str, int] = field(default_factory=dict)

    @property
    def parse_ok(self) -> bool:
        return not self.attempts[-1].reading.problem


def declarations(scenario: Scenario) -> tuple[dict[str, Role], dict[str, CallSite]]:
    """A scenario's roles and call sites, checked, with its parameters filled in."""

    def section(model: Any, name: str) -> dict[str, Any]:
        entries = scenario.filled(getattr(scenario, name), name)
        return {key: checked(model, entry, f"{name}.{key}") for key, entry in entries.items()}

    roles, sites = section(Role, "roles"), section(CallSite, "call_sites")
    if scenario.confined:
        roles = {name: confined_role(dict(role), f"roles.{name}") for name, role in roles.items()}
    for name, site in sites.items():
        if (retries := site.resolution.retries.count) != "unlimited":
            scenario.limit("retries", retries, f"call_sites.{name}.resolution.retries.count")
        if site.role not in roles:
            raise ScenarioError(f"call_sites.{name}.role", unknown("role", site.role, roles))
    return roles, sites


class Site:
    def __init__(self, name: str, declaration: CallSite, role: Role, actions: Sequence[Action]) -> None:
        self.name, self.declaration, self.role = name, declaration, role
        self.path = path = f"call_sites.{name}"
        if declaration.scheduling == "asynchronous":
            raise ScenarioError(f"{path}.scheduling", "asynchronous scheduling can be documented, but not run")
        self.options = offered(declaration.binding.actions, actions, f"{path}.binding.actions")
        self._renderer = Renderer(declaration, self.options, path)
        self._reader = Reader(declaration.resolution, self.options, f"{path}.resolution")
        retries, failure = declaration.resolution.retries.count, declaration.resolution.failure
        self.most_attempts = MOST_ATTEMPTS if retries == "unlimited" else retries + 1
        # What the failure action draws from: nothing, one option, or all that need no arguments from the model.
        closed = {option.label: index for index, option in enumerate(self.options) if option.args is not None}
        self.failure_options = list(closed.values()) if failure.action == "uniform" else []
        if failure.action == "option":
            if failure.option not in closed:
                raise ScenarioError(
                    f"{path}.resolution.failure.option", unknown("option", failure.option or "", closed)
                )
            self.failure_options = [closed[failure.option]]
        if failure.action == "uniform" and not closed:
            raise ScenarioError(f"{path}.resolution.failure", "every option needs arguments, so none can be drawn")

    @classmethod
    def declared(cls, scenario: Scenario, name: str, actions: Sequence[Action], path: str) -> "Site":
        """The scenario's call site of this name. `path` is where to report that there is none."""
        roles, sites = declarations(scenario)
        if name not in sites:
            raise ScenarioError(path, unknown("call site", name, sites))
        return cls(name, sites[name], roles[sites[name].role], actions)

    def orders(self, rng: Draws, agents: Ids) -> Ids:
        """For each agent, the options' indices in the order shown. It uses draws 1 to n, and leaves 0 free."""
        count = len(self.options)
        if not self.declaration.binding.actions.shuffle:
            return np.tile(np.arange(count), (len(agents), 1))
        return np.argsort([rng.uniform(agents, 1 + index) for index in range(count)], axis=0).T

    def render(self, inputs: Mapping[str, Any], order: Sequence[int] | None = None) -> Prompt:
        """`inputs` has a value for each input of the signature. Lists are oldest first."""
        return self._renderer.render(inputs, range(len(self.options)) if order is None else order)[0]

    def example(self, inputs: Mapping[str, Any]) -> Prompt:
        """A prompt to show to a person. Options that are shuffled come last to first, so that shuffling can be seen."""
        shuffled = self.declaration.binding.actions.shuffle
        return self.render(inputs, range(len(self.options))[:: -1 if shuffled else 1])

    def read(self, reply: Reply, prompt: Prompt) -> Reading:
        return self._reader.read(reply, prompt.prefill)

    def ask(self, gateway: Gateway, questions: Sequence[Question]) -> list[Outcome]:
        rendered = [self._renderer.render(question.inputs, question.order) for question in questions]
        answers = [Outcome(dropped=dropped) for _, dropped in rendered]
        waiting = {index: prompt for index, (prompt, _) in enumerate(rendered)}
        for attempt in range(self.most_attempts):
            calls = [ModelCall(questions[i].key._replace(attempt=attempt), self.role, p) for i, p in waiting.items()]
            asked, waiting = waiting, {}
            for (index, prompt), reply in zip(asked.items(), gateway.complete(calls), strict=True):
                answer, question, reading = answers[index], questions[index], self.read(reply, prompt)
                answer.attempts.append(Attempt(prompt, reply, reading))
                answer.option, answer.args = reading.option, reading.args
                if reading.problem:
                    first = rendered[index][0]
                    waiting[index] = self._renderer.retry(
                        first, question.inputs, question.order, reply.text, reading.detail
                    )
            if not waiting:
                break
        for index in waiting:
            self._give_up(answers[index], questions[index])
        return answers

    def why_not_weighed(self, gateway: Gateway) -> str | None:
        """Why token probabilities would not equal a live call's, or None if they would.

        They do when the reply is one token after the prefill: every possible reply can then go through the parser.
        """
        resolution = self.declaration.resolution
        if not gateway.gives_probabilities(self.role):
            return f"the endpoint {self.role.endpoint} does not give probabilities after decoding"
        if self.role.model == demo.NAME:
            # It weighs whole replies, however long.
            return None
        if self.role.decoding.max_tokens != 1 or resolution.parser.kind == "tool_call":
            return "the reply is longer than one token (put the answer first, after a prefill, and set max_tokens: 1)"
        if resolution.validity.truncated != "parse":
            return "a reply of one token is always truncated (set validity.truncated: parse)"
        return None

    def weigh(self, gateway: Gateway, prompts: Sequence[Prompt]) -> Floats:
        """For each prompt, one attempt's probability of each option and, last, of no valid answer. Rows sum to 1."""
        if reason := self.why_not_weighed(gateway):
            raise ScenarioError(self.path, reason)
        calls = self._weighings(prompts)
        weights = np.zeros((len(prompts), len(self.options) + 1))
        for row, prompt, reply in zip(weights, prompts, gateway.complete(calls), strict=True):
            for possible, probability in self._possible(reply):
                row[self._column(possible, prompt)] += probability
        return weights

    def sample(self, gateway: Gateway, prompts: Sequence[Prompt], k: int, label: str = "table") -> Ids:
        """For each prompt, how many of k replies chose each option and, last, gave no valid answer.

        Equal prompts under one label share their samples, and a larger k adds to those already recorded.
        """
        calls = self._samples(prompts, k, label)
        counts = np.zeros((len(prompts), len(self.options) + 1), np.int64)
        for index, (call, reply) in enumerate(zip(calls, gateway.complete(calls), strict=True)):
            counts[index // k, self._column(reply, call.prompt)] += 1
        return counts

    def replies(self, gateway: Gateway, prompt: Prompt, k: int) -> list[tuple[Reply, float]]:
        """The replies behind a prompt's row of `sample`, or with no k of `weigh`, each with its chance."""
        if k:
            return [(reply, 1 / k) for reply in gateway.complete(self._samples([prompt], k, "table"))]
        [weighed] = gateway.complete(self._weighings([prompt]))
        return self._possible(weighed)

    def _weighings(self, prompts: Sequence[Prompt]) -> list[ModelCall]:
        return [ModelCall(Key("probabilities"), self.role, prompt, probabilities=True) for prompt in prompts]

    def _samples(self, prompts: Sequence[Prompt], k: int, label: str) -> list[ModelCall]:
        return [ModelCall(Key(label, agent=n), self.role, prompt) for prompt in prompts for n in range(k)]

    def _possible(self, weighed: Reply) -> list[tuple[Reply, float]]:
        finish: Finish = "stop" if self.role.model == demo.NAME else "length"
        return [(Reply(text, finish), chance) for text, chance in weighed.probabilities.items()]

    def _column(self, reply: Reply, prompt: Prompt) -> int:
        option = self.read(reply, prompt).option
        return -1 if option is None else option

    def _give_up(self, answer: Outcome, question: Question) -> None:
        resolution, last = self.declaration.resolution, answer.attempts[-1]
        if resolution.failure.action == "stop" or resolution.retries.count == "unlimited":
            raise SimulationError(
                f"{self.path}: agent {question.key.agent} gave no valid answer at tick {question.key.tick} in "
                f"{len(answer.attempts)} attempts: {last.reading.detail}. The last reply was {last.reply.text[:200]!r}"
            )
        if self.failure_options:
            answer.option = self.failure_options[int(question.uniform * len(self.failure_options))]
            answer.args = self.options[answer.option].args or {}
