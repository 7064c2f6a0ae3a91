"""Everything that a multiverse found, as JSON values."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from simulation.multiverse.estimates import Sample, contrast, estimate, holm
from simulation.multiverse.factorial import effects, variance_shares
from simulation.multiverse.observed import observed
from simulation.multiverse.outcomes import is_share, outcomes_of, reached, values_of
from simulation.multiverse.plan import Axis, Outcome, Plan
from simulation.multiverse.power import POWER, detectable
from simulation.multiverse.statistics import censored_quantile, wilson
from simulation.multiverse.store import ArmRuns

FORMAT = 1
ALPHA = 0.05
CONVERGED = "share of runs converged"


def summarise(plan: Plan, runs: Sequence[ArmRuns]) -> dict[str, Any]:
    sweeps = [each.sweep for each in runs if each.sweep]
    arms = [_arm(plan, each) for each in runs]
    axes, described = [_axis(axis, arms) for axis in plan.axes], []
    idle = {
        axis["name"] for axis in axes if axis["branch"] and axis["branch"]["decisions"] and not axis["branch"]["fired"]
    }
    for arm in arms:
        differing = {axis.name for axis in plan.axes if arm["levels"][axis.name] != axis.baseline}
        arm["not_exercised"] = bool(differing) and differing <= idle
    for outcome in outcomes_of(plan, runs[0].arm.scenario, sweeps):
        share = is_share(outcome, sweeps)
        samples = {each.arm.name: _sample(plan, outcome, share, each) for each in runs}
        for arm, each in zip(arms, runs, strict=True):
            found = arm["outcomes"][outcome.name] = estimate(samples[arm["name"]])
            if found and each.sweep and outcome.censored_unless:
                times, got_there = values_of(outcome, each.sweep), reached(outcome, each.sweep)
                found |= {"censored": int((~got_there).sum()), "median": censored_quantile(times, got_there, 0.5)}
                found["cap"] = float(times[~got_there].max()) if found["censored"] else None
            if (
                share
                and plan.published
                and (trials := plan.published.runs)
                and outcome.name in (arm["published"] or ())
            ):
                arm["published_intervals"][outcome.name] = wilson(
                    round(arm["published"][outcome.name] * trials), trials
                )
            if arm["name"] != arm["baseline"]:
                arm["contrasts"][outcome.name] = contrast([samples[arm["name"]], samples[arm["baseline"]]], [1, -1])
        tests = [test for arm in arms if (test := arm["contrasts"].get(outcome.name))]
        holm(tests)
        entry = outcome.model_dump() | {"kind": "share" if share else "mean"}
        entry["detectable"] = _detectable([samples[name] for name in {arm["baseline"] for arm in arms}], tests)
        if plan.design == "factorial":
            entry |= _factorial(plan, runs, list(samples.values()))
        described.append(entry)
    every = {metric.label: metric.every for metric in runs[0].arm.scenario.metrics if metric.every}
    if any(CONVERGED in arm["trajectories"] for arm in arms):
        every[CONVERGED] = "round"
    return {
        "format": FORMAT,
        "name": plan.name,
        "description": plan.description,
        "design": plan.design,
        "seeds": plan.seeds,
        "runs": {status: sum(arm["runs"][status] for arm in arms) for status in arms[0]["runs"]},
        "caveats": list(dict.fromkeys(each.arm.caveat for each in runs if each.arm.caveat)),
        "measured_every": every,
        "factors": plan.factors,
        "axes": axes,
        "outcomes": described,
        "arms": arms,
        "published": plan.published.model_dump(exclude={"arms"}) if plan.published else None,
    }


def _arm(plan: Plan, runs: ArmRuns) -> dict[str, Any]:
    arm, sweep = runs.arm, runs.sweep
    completed, failures = len(sweep.seeds) if sweep else 0, defaultdict(list)
    for seed, reason in sorted(runs.failed.items()):
        failures[reason].append(seed)
    paths = sweep.trajectories if sweep else {}
    trajectories = {name: each for name, each in paths.items() if each.lengths.all() and np.isfinite(each.values).all()}
    return {
        **{field: getattr(arm, field) for field in ("name", "baseline", "levels", "buried", "decided_by", "folder")},
        "models": sorted({role["model"] for role in _roles(runs)}) if arm.calls_model else [],
        "synthetic": arm.calls_model and bool(arm.caveat),  # A model's one caveat is that it is a script.
        "runs": {
            "completed": completed,
            "failed": len(runs.failed),
            "unfinished": plan.seeds - completed - len(runs.failed),
        },
        "failures": [{"reason": reason, "seeds": seeds} for reason, seeds in failures.items()],
        "table_uncertainty": ("included" if runs.resampled else "not measured yet") if arm.uncertain else None,
        "outcomes": {},
        "contrasts": {},
        "published": plan.published.arms.get(arm.variant) if plan.published else None,
        "published_intervals": {},
        "observed": observed(arm),
        "integrity": {name: int(counts.sum()) for name, counts in sweep.integrity.items()} if sweep else {},
        "trajectories": {name: each.mean().round(6).tolist() for name, each in trajectories.items()} | _converged(runs),
    }


def _converged(runs: ArmRuns) -> dict[str, list[float]]:
    """By round, where a metric counts the rounds to an end that a run may not reach."""
    for metric in runs.arm.scenario.metrics:
        if runs.sweep and metric.options.get("unit") == "rounds" and (end := metric.options.get("censored_unless")):
            outcome = Outcome(name=CONVERGED, metric=metric.label, censored_unless=end)
            rounds = np.fmax(np.ceil(values_of(outcome, runs.sweep)), 1).astype(int)
            ended = np.bincount(rounds, reached(outcome, runs.sweep))[1:]
            return {CONVERGED: (ended.cumsum() / len(rounds)).round(6).tolist()}
    return {}


def _roles(runs: ArmRuns) -> list[dict[str, Any]]:
    return list(runs.arm.scenario.filled(runs.arm.scenario.roles, "roles").values())


def _sample(plan: Plan, outcome: Outcome, share: bool, runs: ArmRuns) -> Sample:
    values, resampled = np.full(plan.seeds, np.nan), None
    if runs.sweep:
        values[runs.sweep.seeds] = values_of(outcome, runs.sweep)
    if runs.resampled:
        resampled = values_of(outcome, runs.resampled).reshape(plan.bootstrap.resamples, -1)
    return Sample(values, share, resampled)


def _detectable(baselines: Sequence[Sample], tests: Sequence[dict[str, Any]]) -> dict[str, Any] | None:
    """Each model has a baseline, and what is promised must hold for the least sensitive of them."""
    if not tests:
        return None
    spread = float(np.median([test["table_spread"] for test in tests]))
    measured = [baseline for baseline in baselines if len(baseline.known) > 1]

    def at(alpha: float) -> float | None:
        found = [detectable(baseline, alpha, spread) for baseline in measured]
        return None if None in found else max((each or 0.0 for each in found), default=None)

    return {
        "power": POWER,
        "alpha": ALPHA,
        "seeds": min((len(baseline.known) for baseline in measured), default=0),
        "comparisons": len(tests),
        "difference": at(ALPHA),
        "after_correction": at(ALPHA / len(tests)),
    }


def _factorial(plan: Plan, runs: Sequence[ArmRuns], samples: Sequence[Sample]) -> dict[str, Any]:
    known = [(each.arm, sample) for each, sample in zip(runs, samples, strict=True) if len(sample.known)]

    def shares(buried: bool) -> list[dict[str, Any]]:
        chosen = [(arm.levels, sample.known.mean()) for arm, sample in known if buried or not arm.buried]
        return variance_shares(plan.factors, [levels for levels, _ in chosen], np.array([mean for _, mean in chosen]))

    return {
        "effects": effects(plan.factors, [arm.levels for arm, _ in known], [sample for _, sample in known]),
        "variance": shares(buried=True),
        "variance_without_buried": shares(buried=False),
    }


def _axis(axis: Axis, arms: Sequence[dict[str, Any]]) -> dict[str, Any]:
    entry = axis.model_dump(exclude={"levels"}) | {"levels": list(axis.levels)}
    if axis.branch:
        compared = [arm for arm in arms if arm["levels"][axis.name] != axis.baseline or arm["name"] == arm["baseline"]]
        fired, of = (sum(arm["integrity"].get(count, 0) for arm in compared) for count in (axis.branch, "activated"))
        entry["branch"] = {"count": axis.branch, "fired": fired, "decisions": of, "exercised": fired > 0}
    return entry
