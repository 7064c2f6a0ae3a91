"""From runs' metrics to a number for each outcome and seed."""

from collections.abc import Sequence

import numpy as np

from simulation.core.draws import Floats
from simulation.core.errors import ScenarioError, unknown
from simulation.core.scenario import Scenario
from simulation.core.world import Array
from simulation.multiverse.plan import Outcome, Plan
from simulation.multiverse.sweep import Sweep

_MOST_CATEGORIES = 8


def outcomes_of(plan: Plan, scenario: Scenario, sweeps: Sequence[Sweep]) -> list[Outcome]:
    """The plan's outcomes or else, for each metric, its mean or the share of each of its values."""
    outcomes = list(plan.outcomes)
    metrics = dict.fromkeys(name for sweep in sweeps for name in sweep.outcomes)
    for name in () if outcomes else metrics:
        columns = [sweep.outcomes[name] for sweep in sweeps if name in sweep.outcomes]
        if all(column.dtype.kind != "U" for column in columns):
            outcomes.append(Outcome(name=name, metric=name))
        elif len(values := np.unique(np.concatenate(columns).astype(str)).tolist()) <= _MOST_CATEGORIES:
            values.sort(key=lambda value: not value)
            outcomes += [Outcome(name=f"{name}={value or '(none)'}", metric=name, equals=value) for value in values]
    for index, outcome in enumerate(outcomes):
        if sweeps and outcome.metric not in metrics:
            raise ScenarioError(f"outcomes.{index}.metric", unknown("metric of one value", outcome.metric, metrics))
        if isinstance(outcome.equals, str):
            _check_spelling(outcome, sweeps, f"outcomes.{index}.equals")
    censors = {metric.label: metric.options.get("censored_unless") for metric in scenario.metrics}
    return [o.model_copy(update={"censored_unless": o.censored_unless or censors.get(o.metric)}) for o in outcomes]


def _check_spelling(outcome: Outcome, sweeps: Sequence[Sweep], path: str) -> None:
    """A value that could never match would pass for a share of 0."""
    columns = [sweep.outcomes[outcome.metric] for sweep in sweeps if outcome.metric in sweep.outcomes]
    texts = {value for column in columns if column.dtype.kind == "U" for value in np.unique(column).tolist()}
    if not texts and any(np.isfinite(column).any() for column in columns):
        raise ScenarioError(path, f"{outcome.metric} is not text, so it can never equal {outcome.equals!r}")
    alike = {text for text in texts if text.casefold() == str(outcome.equals).strip().casefold()}
    if alike and outcome.equals not in alike:
        raise ScenarioError(path, f"{outcome.metric} is never {outcome.equals!r}; did you mean {min(alike)!r}?")


def is_share(outcome: Outcome, sweeps: Sequence[Sweep]) -> bool:
    columns = [sweep.outcomes[outcome.metric] for sweep in sweeps if outcome.metric in sweep.outcomes]
    return outcome.equals is not None or (bool(columns) and all(column.dtype.kind == "b" for column in columns))


def values_of(outcome: Outcome, sweep: Sweep) -> Floats:
    """NaN stands for a run that did not give the metric as a finite number."""
    column = sweep.outcomes.get(outcome.metric, np.full(len(sweep.seeds), np.nan))
    if isinstance(outcome.equals, str) and outcome.metric in sweep.outcomes and column.dtype.kind != "U":
        # Text that every run of this arm left empty. Those runs stay in the denominator, as they do in other arms.
        column = np.full(len(column), "")
    if column.dtype.kind == "U":
        if outcome.equals is None:
            raise ScenarioError(f"outcome {outcome.name!r}", f"{outcome.metric} is text; say what it `equals`")
        return (column == str(outcome.equals)).astype(float)
    numbers = np.where(np.isfinite(column), column, np.nan)
    return numbers if outcome.equals is None else np.where(np.isnan(numbers), np.nan, numbers == outcome.equals)


def reached(outcome: Outcome, sweep: Sweep) -> Array:
    """For a time, whether each run got there before the cap."""
    column = sweep.outcomes.get(outcome.censored_unless or "", np.zeros(len(sweep.seeds)))
    return column != "" if column.dtype.kind == "U" else np.nan_to_num(column) != 0
