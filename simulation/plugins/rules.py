"""Providers that call no model."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any

from pydantic import BaseModel, NonNegativeFloat

from simulation.core.actions import Action, Choice
from simulation.core.decisions import Answer, Decision, DecisionContext, Failure, Provider, Request
from simulation.core.draws import Generator
from simulation.core.errors import Paused, ScenarioError, unknown
from simulation.core.registry import Context, Factory, PlacedSpec, Registry
from simulation.core.scenario import Cell, Options, checked

# An action's name, or its name and its arguments.
Rule = Callable[[Request, Generator], str | tuple[str, Mapping[str, Any]] | Choice]


class RuleProvider(Provider):
    def __init__(self, rule: Rule, seed: int = 0) -> None:
        self.rule, self.first_draw = rule, seed << 32

    def decide(self, requests: Sequence[Request], ctx: DecisionContext) -> Sequence[Answer]:
        return [self._answer(request, ctx.draws.generator(request.agent_id, self.first_draw)) for request in requests]

    def _answer(self, request: Request, rng: Generator) -> Answer:
        try:
            chosen = self.rule(request, rng)
            if isinstance(chosen, Choice):
                return Decision(request.agent_id, chosen.action, chosen.args)
            action, args = (chosen, {}) if isinstance(chosen, str) else chosen
            return Decision(request.agent_id, action, args)
        except Paused:
            raise
        except Exception as error:
            return Failure(request.agent_id, f"{type(error).__name__}: {error}")


def rule_provider(name: str, seed: int, rule: Rule) -> Factory[Provider]:
    """A factory for `registry.providers.add(name, ...)`. The run's seed decides the draws; `seed` picks a stream."""

    def factory(spec: PlacedSpec, ctx: Context) -> Provider:
        spec.parsed(Options)
        return RuleProvider(rule, seed)

    factory.__name__ = name
    return factory


class Case(Options):
    """Each of `equals`, `above` and `below` compares values of the request, by name."""

    action: str
    args: dict[str, Any] = {}
    equals: dict[str, Cell] = {}
    above: dict[str, float] = {}
    below: dict[str, float] = {}
    chance: float = 1.0


class RuleOptions(Options):
    cases: list[Case]


class Cases(RuleProvider):
    """The first case that holds. Where none does, the agent has failed."""

    def __init__(self, spec: PlacedSpec, ctx: Context) -> None:
        super().__init__(self._first)
        self.cases, self.path = spec.parsed(RuleOptions).cases, f"{spec.path}.options.cases"

    def accept(self, names: Sequence[str], action_space: Sequence[Action], path: str) -> None:
        actions = {action.name: action for action in action_space}
        for index, case in enumerate(self.cases):
            if case.action not in actions:
                raise ScenarioError(f"{self.path}.{index}.action", unknown("action", case.action, actions))
            checked(actions[case.action].params, case.args, f"{self.path}.{index}.args")
            for name in [*case.equals, *case.above, *case.below]:
                if name not in names:
                    raise ScenarioError(f"{self.path}.{index}", unknown("value", name, names))

    def _first(self, request: Request, rng: Generator) -> Choice:
        values = request.values()
        for case in self.cases:
            if (
                all(values[name] == wanted for name, wanted in case.equals.items())
                and all(values[name] > bound for name, bound in case.above.items())
                and all(values[name] < bound for name, bound in case.below.items())
                and rng.random() < case.chance
            ):
                return Choice(case.action, case.args)
        raise LookupError("no case holds")


class MockOptions(Options):
    # How often each action is taken. One that is left out has the weight 1.
    weights: dict[str, NonNegativeFloat] = {}


class Mock(RuleProvider):
    """A random action with made-up arguments, to try a model out. An argument that shares its name with a field of
    something in sight, such as `post_id`, is taken from there, and with nothing in sight its action is passed over.
    """

    def __init__(self, spec: PlacedSpec, ctx: Context) -> None:
        super().__init__(self._any)
        self.weights = spec.parsed(MockOptions).weights
        for name in self.weights:
            ctx.action(name, f"{spec.path}.options.weights.{name}")

    def _any(self, request: Request, rng: Generator) -> tuple[str, dict[str, Any]]:
        actions = list(request.action_space)
        while actions:
            action = rng.choice(actions, [self.weights.get(action.name, 1.0) for action in actions])
            args = {name: _made_up(name, schema, request, rng) for name, schema in _required(action.params)}
            if None not in args.values():
                return action.name, args
            actions.remove(action)
        raise LookupError("no action's arguments can be made up")


@cache
def _required(params: type[BaseModel]) -> list[tuple[str, dict[str, Any]]]:
    schema = params.model_json_schema()
    fields = [(name, schema["properties"][name]) for name in schema.get("required", ())]
    return [(name, schema["$defs"][f["$ref"].rsplit("/")[-1]] if "$ref" in f else f) for name, f in fields]


def _made_up(name: str, schema: dict[str, Any], request: Request, rng: Generator) -> Any:
    if "enum" in schema or "const" in schema:
        return rng.choice(schema.get("enum") or [schema["const"]])
    kind = schema.get("type")
    if kind == "string":
        return f"Synthetic text {int(rng.random() * 1000)}".ljust(schema.get("minLength", 0))[: schema.get("maxLength")]
    if kind == "boolean":
        return rng.random() < 0.5
    if kind not in ("integer", "number"):
        return [] if kind == "array" else None
    low = schema.get("minimum", schema.get("exclusiveMinimum", -1) + 1)
    if kind == "number":
        low = schema.get("minimum", schema.get("exclusiveMinimum", 0))
        return rng.uniform(low, schema.get("maximum", schema.get("exclusiveMaximum", low + 1)))
    lists = [things for things in request.observation.values() if isinstance(things, list)]
    if in_sight := [thing[name] for things in lists for thing in things if isinstance(thing, dict) and name in thing]:
        return rng.choice(in_sight)
    if name.endswith("_id"):
        return None
    return rng.choice(range(low, schema.get("maximum", schema.get("exclusiveMaximum", low + 10) - 1) + 1))


def register(registry: Registry) -> None:
    registry.providers.add("rule", Cases)
    registry.providers.add("mock", Mock)
