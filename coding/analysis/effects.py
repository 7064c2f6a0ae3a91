"""What an experiment says about each choice that it varied, read from its summary."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from math import hypot, sqrt
from statistics import fmean
from typing import Any, Literal

import pandas as pd
from pydantic import BaseModel, ConfigDict, Field, computed_field
from scipy.special import stdtrit

ALPHA, POWER = 0.05, 0.8
# In the order in which they make a headline, except that the first two rank alike.
Verdict = Literal["moved", "no_difference", "inconclusive", "not_exercised", "running", "unfinished"]
VERDICTS: dict[str, str] = {
    "moved": "Moved a result",
    "no_difference": "No difference found",
    "inconclusive": "Too few runs to tell",
    "not_exercised": "Not exercised",
    "running": "Running",
    "unfinished": "Unfinished",
    "synthetic_only": "Untested on a real model",
    "untested": "Untested",
}
TESTED = ("moved", "no_difference")

Json = Mapping[str, Any]


class Plain(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)


class Comparison(Plain):
    """One level against the baseline, on one outcome."""

    outcome: str
    primary: bool = Field(description="Whether this is the plan's first outcome.")
    level: str
    baseline: str
    model: str = Field(description="Where a plan compares each of several models with its own baseline.")
    difference: float
    low: float
    high: float
    p_holm: float = Field(description="Corrected for the experiment's other comparisons on this outcome.")
    seeds: int = Field(description="Those that completed in every arm compared.")
    detectable: float | None = Field(description="The difference that would be found four times in five, if any.")
    spread: float = Field(description="The standard deviation between the runs of one arm.")

    def as_r(self, difference: float) -> float:
        """The correlation between the choice and a run's outcome, which has one scale for shares and means."""
        return abs(difference) / hypot(difference, 2 * self.spread) if abs(difference) > 1e-12 else 0.0

    @computed_field  # type: ignore[prop-decorator]
    @property
    def r(self) -> float:
        return self.as_r(self.difference)


class Interaction(Plain):
    outcome: str
    axis: str
    p_holm: float


class Measured(Plain):
    """One axis of one experiment."""

    design: str
    models: list[str]
    decided_by: list[str]
    synthetic: bool
    misreading: bool = Field(description="The paper does state the choice, so another level misreads it.")
    failed_runs: int
    unfinished_runs: int
    never_happened: str = Field(description="The event that the choice is about, if it happened in no run.")
    averaged_over: list[str] = Field(description="The other axes of a factorial.")
    comparisons: list[Comparison]
    interactions: list[Interaction] = Field(description="Those with a corrected p below 0.05.")

    def as_coded(self, misreading: bool | None) -> "Measured":
        """Where a coder has said whether the paper states the choice, that outweighs what the plan says."""
        return self if misreading is None else self.model_copy(update={"misreading": misreading})


class Effect(Plain):
    """What one experiment found out about one choice."""

    experiment: str = Field(description="Its id, or its number in a release. One from an opened release starts with R.")
    name: str
    state: str
    paper: str
    item: str
    axis: str = Field(description="The name of the plan's axis.")
    choice: str = Field(description="Shared by the effects that test the same decision point.")
    measured: Measured | None
    url: str = ""

    @property
    def synthetic(self) -> bool:
        return bool(self.measured and self.measured.synthetic)

    @computed_field  # type: ignore[prop-decorator]
    @cached_property
    def verdict(self) -> Verdict:
        if self.state == "running":
            return "running"
        # Whoever stops an experiment may have looked at it first, so what it had reached proves nothing.
        if self.state != "completed" or not self.measured:
            return "unfinished"
        if self.measured.never_happened:
            return "not_exercised"
        if self._found:
            return "moved"
        return "no_difference" if self.headline and self.headline.detectable is not None else "inconclusive"

    @computed_field  # type: ignore[prop-decorator]
    @cached_property
    def headline(self) -> Comparison | None:
        """Of the differences found, or else of all, the largest on the earliest outcome."""
        if self.state != "completed" or not self.measured or self.measured.never_happened:
            return None
        among = self._found or self.measured.comparisons
        return max((each for each in among if each.outcome == among[0].outcome), key=lambda c: c.r, default=None)

    @property
    def outcomes(self) -> int:
        return len({each.outcome for each in self.measured.comparisons}) if self.measured else 0

    @property
    def _found(self) -> list[Comparison]:
        """Holm's correction stays within an outcome. A later one must also allow for having been picked from many."""
        comparisons, outcomes = self.measured.comparisons if self.measured else [], self.outcomes
        return [each for each in comparisons if each.p_holm * (1 if each.primary else outcomes) < ALPHA]


def in_headline_order(effects: Sequence[Effect]) -> list[Effect]:
    """Given oldest first. What an experiment found plays no part, or rerunning would buy a finding."""

    def rank(effect: Effect) -> tuple[bool, int, int]:
        state = max(list(VERDICTS).index(effect.verdict), 1)
        return effect.synthetic, state, -effect.headline.seeds if effect.headline else 0

    latest_first = effects[::-1]  # Ties keep this order.
    return sorted(latest_first, key=rank)


def evidence(effects: Iterable[Effect], synthetic_papers: bool) -> list[Effect]:
    """A synthetic model says nothing about a real paper."""
    return [each for each in effects if synthetic_papers or not each.synthetic]


def measure(summary: Json | None) -> dict[str, Measured]:
    """By the name of the plan's axis."""
    if summary is None:
        return {}
    arms, factorial = summary["arms"], summary["design"] == "factorial"
    found = {}
    for axis in summary["axes"]:
        name, branch = axis["name"], axis.get("branch")
        # An axis may itself change the model, which says nothing of the arms that vary another.
        own = [arm for arm in arms if factorial or arm["name"] == arm["baseline"] or _varies(arm, axis)]
        found[name] = Measured(
            design=summary["design"],
            models=sorted({model for arm in own for model in arm["models"]}),
            decided_by=sorted({arm["decided_by"] for arm in own}),
            synthetic=any(arm.get("synthetic") for arm in own),
            misreading=axis["determinability"] == "buried",
            failed_runs=sum(arm["runs"]["failed"] for arm in own),
            unfinished_runs=sum(arm["runs"]["unfinished"] for arm in own),
            never_happened=branch["count"] if branch and branch["decisions"] and not branch["fired"] else "",
            averaged_over=[other for other in summary["factors"] if factorial and other != name],
            comparisons=[
                comparison
                for place, outcome in enumerate(summary["outcomes"])
                for comparison in _comparisons(axis, outcome, own, primary=place == 0)
            ],
            interactions=list(_interactions(name, summary["outcomes"])),
        )
    return found


def _varies(arm: Json, axis: Json) -> bool:
    return bool(arm["levels"][axis["name"]] != axis["levels"][0])


def _comparisons(axis: Json, outcome: Json, arms: Sequence[Json], primary: bool) -> Iterator[Comparison]:
    name, baseline = axis["name"], axis["levels"][0]
    tests: list[tuple[str, str, Json, list[Json]]] = []
    if "effects" in outcome:
        family = len(outcome["effects"])
        for test in (each for each in outcome["effects"] if list(each["levels"]) == [name]):
            level = test["levels"][name]
            tests.append((level, "", test, [arm for arm in arms if arm["levels"][name] in (level, baseline)]))
    else:
        family, by_name = (outcome["detectable"] or {}).get("comparisons", 1), {arm["name"]: arm for arm in arms}
        models = sum(arm["name"] == arm["baseline"] for arm in arms)
        for arm in arms:
            if test := arm["contrasts"].get(outcome["name"]):
                model = arm["levels"]["model"] if models > 1 else ""
                tests.append((arm["levels"][name], model, test, [arm, by_name[arm["baseline"]]]))
    for level, model, test, compared in tests:
        estimates = [each for arm in compared if (each := arm["outcomes"][outcome["name"]])]
        yield Comparison(
            outcome=outcome["name"],
            primary=primary,
            level=level,
            baseline=baseline,
            model=model,
            difference=test["difference"],
            low=test["interval"][0],
            high=test["interval"][1],
            p_holm=test["p_holm"],
            seeds=test["n"],
            detectable=_detectable(outcome, test, family, sum(arm["levels"][name] == level for arm in compared)),
            spread=sqrt(fmean(each["sd"] ** 2 for each in estimates)),
        )


def _detectable(outcome: Json, test: Json, family: int, pairs: int) -> float | None:
    """From the comparison's own precision, but no less than the summary's figure for two arms allows.

    Precision alone would promise too much where nearly every run ends alike. A main effect averages several `pairs` of
    arms, and so finds more than one pair would.
    """
    share, two_arms = outcome["kind"] == "share", (outcome["detectable"] or {}).get("after_correction")
    if two_arms is None and (pairs == 1 or not share):
        return None
    free, (low, high) = test["n"] - 1, test["interval"]
    error = (high - low) / 2 / stdtrit(free, 1 - ALPHA / 2)
    from_precision = float(error * (stdtrit(free, 1 - ALPHA / family / 2) + stdtrit(free, POWER)))
    if not error and 2.0**-free * family >= ALPHA:  # Equal differences have only their signs to test.
        return None
    found = max(from_precision, (1 if two_arms is None else two_arms) / sqrt(pairs))
    return None if share and found > 1 else found


def _interactions(name: str, outcomes: Sequence[Json]) -> Iterator[Interaction]:
    for outcome in outcomes:
        least: dict[str, float] = {}
        for test in outcome.get("effects", ()):
            if len(test["levels"]) == 2 and name in test["levels"] and test["p_holm"] < ALPHA:
                (other,) = set(test["levels"]) - {name}
                least[other] = min(test["p_holm"], least.get(other, 1))
        yield from (Interaction(outcome=outcome["name"], axis=other, p_holm=p) for other, p in least.items())


def effects_table(effects: Iterable[Effect]) -> pd.DataFrame:
    """A row for each comparison, and one for an effect that has none to show."""
    rows = []
    for effect in effects:
        about = effect.model_dump(include={"experiment", "paper", "item", "verdict"}) | {"plan_axis": effect.axis}
        if measured := effect.measured:
            about |= {
                "design": measured.design,
                "models": "; ".join(measured.models),
                "decided_by": "; ".join(measured.decided_by),
                "synthetic_model": measured.synthetic,
                "misreading": measured.misreading,
            }
        for each in measured.comparisons if measured and effect.headline else ():
            others = [i.axis for i in measured.interactions if i.outcome == each.outcome] if measured else []
            rows.append(
                about | each.model_dump() | {"headline": each is effect.headline, "interacts_with": "; ".join(others)}
            )
        rows += [] if effect.headline else [about]
    about_columns = "experiment paper item plan_axis verdict design models decided_by synthetic_model misreading"
    compared = "headline outcome model level baseline difference low high p_holm seeds detectable spread r"
    columns = [*about_columns.split(), *compared.split(), "interacts_with"]
    return pd.DataFrame(rows, columns=columns, dtype=object)
