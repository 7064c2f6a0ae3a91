"""A plan: a scenario, the choices to vary in it, and what to measure."""

from math import prod
from typing import Any, Literal, Self

from pydantic import Field, PositiveInt, field_validator, model_validator

from simulation.core.confinement import size_of
from simulation.core.errors import unknown
from simulation.core.limits import Size, within
from simulation.core.scenario import Options, Scenario
from simulation.core.yaml_file import as_invalid, invalid
from simulation.llm.recordings import Budget

# Models are crossed with every design, and are reported as an axis of this name.
MODEL = "model"


class Axis(Options):
    """One choice. Each level's value is written to `key`, and the first level is the baseline."""

    name: str = Field(min_length=1)
    key: str
    levels: dict[str, Any] = Field(min_length=2)
    item: str = ""
    decision_point: str = ""
    # `buried`: the paper does state the choice, so another level is a misreading and not a valid reconstruction.
    determinability: Literal["open", "supplement", "buried"] = "open"
    # For a choice that matters only when something happens: the integrity count of that event.
    branch: str | None = None

    @field_validator("levels", mode="before")
    @classmethod
    def _named(cls, levels: Any) -> Any:
        if isinstance(levels, dict):
            return {str(name): value for name, value in levels.items()}
        if not isinstance(levels, list):
            return levels
        if len(named := {str(value): value for value in levels}) < len(levels):
            raise ValueError("a level is given twice")
        return named

    @property
    def baseline(self) -> str:
        return next(iter(self.levels))


class Outcome(Options):
    """The mean of a metric or, with `equals`, the share of runs in which it has that value."""

    name: str = Field(min_length=1)
    metric: str
    equals: str | bool | int | float | None = None
    # For a time: the metric that is empty or false where the cap stopped the run first.
    censored_unless: str | None = None


class Probes(Options):
    # Replies for each state and arm.
    samples: PositiveInt = 300


class Published(Options):
    """Someone else's results, to be shown beside one's own: for each arm, a value for some outcomes or probes."""

    source: str
    runs: PositiveInt | None = None
    arms: dict[str, dict[str, float]]
    not_comparable: list[str] = []


class Bootstrap(Options):
    """The extra runs that measure how uncertain a table of counts or samples leaves a result."""

    resamples: int = Field(200, ge=2)
    seeds_each: int = Field(100, ge=2)

    @property
    def seeds(self) -> range:
        return range(self.resamples * self.seeds_each)


class Plan(Options):
    name: str
    description: str = ""
    # In a file, it may also be a shipped example's name, or a path relative to that file.
    scenario: Scenario
    # Dotted keys of the scenario, changed in every arm.
    settings: dict[str, Any] = {}
    axes: list[Axis] = []
    design: Literal["one_at_a_time", "factorial"] = "one_at_a_time"
    # Combinations to leave out, each as {axis: level}.
    exclude: list[dict[str, str | bool | int | float]] = []
    # For each model, the settings that select it.
    models: dict[str, dict[str, Any]] = {}
    seeds: PositiveInt = 20
    # The first is the headline. With none, every metric is an outcome.
    outcomes: list[Outcome] = []
    probes: Probes | None = None
    bootstrap: Bootstrap = Bootstrap()
    budget: Budget = Budget()
    published: Published | None = None

    @model_validator(mode="after")
    def _within_limits(self) -> Self:
        if not self.scenario.confined:
            return self
        sizes = [len(axis.levels) for axis in self.axes]
        arms = (prod(sizes) if self.design == "factorial" else 1 + sum(sizes) - len(sizes)) * max(1, len(self.models))
        with as_invalid():
            Size({"models": self.models, "axes": [axis.levels for axis in self.axes]})
            for part in ("axes", "outcomes"):
                within("components", len(getattr(self, part)), part)
            within("arms", arms, "axes")
            within("seeds", self.seeds, "seeds")
            within("runs", arms * self.seeds, "seeds")
            within("samples", self.probes.samples if self.probes else 0, "probes.samples")
            within("resamples", self.bootstrap.resamples, "bootstrap.resamples")
            within("seeds", self.bootstrap.resamples * self.bootstrap.seeds_each, "bootstrap")
            shared = size_of(self.scenario), Size([self.settings, self.exclude])
            within("arm_values", arms * sum(size.values for size in shared), "axes")
        return self

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        for section, field in (("axes", "name"), ("axes", "key"), ("outcomes", "name")):
            values = [getattr(entry, field) for entry in getattr(self, section)]
            for index, value in enumerate(values):
                if value in values[:index]:
                    raise invalid(f"{value!r} is used twice", section, index, field)
        if self.models and any(axis.name == MODEL for axis in self.axes):
            raise invalid(f"no axis can be called {MODEL!r} in a plan that lists models", "axes")
        for index, axis in enumerate(self.axes):
            if any(axis.key in settings for settings in (self.settings, *self.models.values())):
                raise invalid(f"{axis.key} is varied by {axis.name}, so it cannot also be set", "axes", index, "key")
        for name, settings in self.models.items():
            if both := settings.keys() & self.settings.keys():
                raise invalid(f"{min(both)} is set for this model, so it cannot also be set for all", "models", name)
        factors = self.factors
        for index, exclusion in enumerate(self.exclude):
            for name, level in exclusion.items():
                if name not in factors:
                    raise invalid(unknown("axis", name, factors), "exclude", index)
                if str(level) not in factors[name]:
                    raise invalid(unknown("level", str(level), factors[name]), "exclude", index, name)
            if all(name == MODEL or str(level) == factors[name][0] for name, level in exclusion.items()):
                raise invalid("this would leave out the baseline", "exclude", index)
        return self

    @property
    def factors(self) -> dict[str, list[str]]:
        """The names of each axis's levels, and of the models if there are several."""
        models = {MODEL: list(self.models)} if len(self.models) > 1 else {}
        return models | {axis.name: list(axis.levels) for axis in self.axes}
