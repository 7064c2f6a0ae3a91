"""What a provider is asked about one agent, and what it answers."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple, Protocol

from simulation.core.actions import Action, Choice
from simulation.core.components import Component
from simulation.core.draws import Draws, Generator
from simulation.core.errors import PluginError, returned

Provenance = Literal["llm", "surrogate", "prototype", "cache", "rule", "interview"]
Scheduling = Literal["simultaneous", "sequential"]


class Gateway(Protocol):
    """A run's one way to a model. The kernel only hands it to plugins, as `ctx.gateway`, and they make no other."""

    def serve(self, folder: Path) -> None:
        """Leave word in a folder of where its calls are recorded, for whoever resumes it."""


@dataclass(slots=True)
class Request:
    """All values are plain: text, numbers, lists and dicts. A provider must not change them.

    `state` holds the agent's own cells, `observation` what the modules show it, and `slots` what the executor's
    components supply for a prompt (`persona`, `memory`, and `question` in an interview).
    """

    agent_id: int
    state: Mapping[str, Any]
    observation: Mapping[str, Any]
    action_space: Sequence[Action]
    features: Sequence[float] | None = None
    slots: Mapping[str, Any] = field(default_factory=dict)

    def values(self) -> dict[str, Any]:
        """Everything that a prompt may draw on, by name."""
        return {**self.state, **self.observation, **self.slots}


class Cost(NamedTuple):
    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    money: float = 0.0

    def plus(self, other: "Cost") -> "Cost":
        return Cost._make(a + b for a, b in zip(self, other, strict=True))


FREE = Cost()


class Note(NamedTuple):
    """One step on the way to an answer, such as `prompt`, `raw_answer` or `retry`. `data` is plain values."""

    kind: str
    data: Mapping[str, Any]


@dataclass(slots=True)
class _Answer:
    agent_id: int
    cost: Cost = field(default=FREE, kw_only=True)
    # How many replies could not be read, and how many times the model was asked again. Both join `integrity`.
    parse_failures: int = field(default=0, kw_only=True)
    retries: int = field(default=0, kw_only=True)
    # Logged in order between the observation and the decision, each the `cause` of the next, and never digested.
    trace: Sequence[Note] = field(default=(), kw_only=True)

    @property
    def parse_ok(self) -> bool:
        return not self.parse_failures


@dataclass(slots=True)
class Decision(_Answer):
    """The executor checks the action and its arguments. If they cannot be honoured, the agent takes the fallback."""

    action: str
    args: Mapping[str, Any] = field(default_factory=dict)
    provenance: Provenance = "rule"


@dataclass(slots=True)
class Failure(_Answer):
    """No decision for this agent. It is counted, and the agent takes `fallback` or else the executor's own."""

    reason: str
    fallback: Choice | None = None


Answer = Decision | Failure


@dataclass(frozen=True)
class DecisionContext:
    """`run_id`, `asker`, `tick` and the agent together name one decision, the same when the run is resumed."""

    run_id: str
    seed: int
    tick: int
    # The executor or the interview question that is asking.
    asker: str
    draws: Draws

    def rng(self, agent: int) -> Generator:
        """This agent's random numbers for this decision, from the first."""
        return self.draws.generator(agent)


class Provider(Component, ABC):
    """Decides for agents one by one. For an outage or a spent budget, raise `Paused`: never answer with a failure."""

    # Whether answers depend on a rendered prompt, so that varying the prompt can change them.
    reads_prompt = False
    # Where set, it takes precedence over the executor's own option.
    scheduling: Scheduling | None = None

    @abstractmethod
    def decide(self, requests: Sequence[Request], ctx: DecisionContext) -> Sequence[Answer]:
        """One answer for each request, in order."""

    def reset(self, seed_path: str) -> None:
        """Called once before a run starts or resumes. On resuming, `set_state` follows."""

    def accept(self, names: Sequence[str], action_space: Sequence[Action], path: str) -> None:
        """Called before the first tick with the names that `Request.values` will hold. Raise `ScenarioError`."""

    def fit(self, trace: Sequence[tuple[Request, Decision]]) -> None:
        """Learn from earlier decisions, where the provider can."""

    def audit(self) -> Mapping[str, float]:
        """Numbers that join the metrics, as `NAME.key`."""
        return {}


def ask(provider: Provider, requests: Sequence[Request], ctx: DecisionContext) -> Sequence[Answer]:
    """A provider's answers. Answers that do not line up with the requests fail the whole batch."""
    answers = returned(provider.decide(requests, ctx), (list, tuple), provider.name, "a list of answers")
    if not all(isinstance(answer, _Answer) for answer in answers):
        raise PluginError(f"{provider.name} must answer each request with a Decision or a Failure")
    if [answer.agent_id for answer in answers] == [request.agent_id for request in requests]:
        return answers
    failures = [Failure(r.agent_id, f"{provider.name} did not answer once for each agent, in order") for r in requests]
    for answer in answers:
        failures[0].cost = failures[0].cost.plus(answer.cost)
    return failures
