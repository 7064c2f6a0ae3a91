"""What the result page says of an experiment."""

from math import ceil, floor
from typing import Any

from coding.reruns import figures
from coding.reruns.models import Arm, Experiment
from simulation.api import PUBLISHED_POLICIES


def published(arm: Arm) -> dict[str, Any] | None:
    if not arm.as_published:
        return None
    policy = PUBLISHED_POLICIES[arm.model]
    return {"runs": policy.runs, "p_m": policy.ended_on_m / policy.runs, "median_round": policy.median_round}


def results(experiment: Experiment) -> dict[str, Any]:
    arms = list(experiment.arms.all())
    finished = [arm for arm in arms if arm.summary]
    # One axis for all arms, so that they compare by eye, and one that a few slow runs cannot stretch.
    rounds = 5 * ceil(max(map(_nearly_all_converged, finished), default=1) / 5)
    policies = [PUBLISHED_POLICIES[model] for model in dict.fromkeys(arm.model for arm in arms)]
    return {
        "experiment": experiment,
        "job": experiment.job,
        "scenario": arms[0].scenario,
        "rows": [{"arm": arm, "published": published(arm), **_findings(arm, rounds)} for arm in arms],
        "finished": len(finished),
        "caveats": [policy for policy in policies if policy.caveat],
        "intervals": figures.intervals(finished) if finished else "",
    }


def _nearly_all_converged(arm: Arm) -> int:
    shares = (arm.summary or {})["trajectories"]["converged"]
    return next((number for number, share in enumerate(shares, 1) if share >= 0.95), len(shares))


def _findings(arm: Arm, rounds: int) -> dict[str, Any]:
    if not arm.summary:
        return {}
    paths = arm.summary["trajectories"]
    return {
        "found": arm.summary,
        "interval": _outwards(*arm.summary["interval"]),
        "wilson": _outwards(*arm.summary["wilson"]),
        "success_figure": figures.by_round(f"{arm}, mean success rate", paths["success_rate"], rounds),
        "share_figure": figures.by_round(f"{arm}, share saying M", paths["share_m"], rounds, paths["sampled_share_m"]),
        "converged_figure": figures.by_round(f"{arm}, share of runs converged", paths["converged"], rounds),
        "by_round": list(zip(paths["success_rate"], paths["share_m"], paths["converged"], strict=True))[:rounds],
    }


def _outwards(low: float, high: float) -> str:
    # Rounding to the nearest would show 0.9996 to 1 as a certainty.
    return f"{floor(low * 1000) / 1000:.3f} to {ceil(high * 1000) / 1000:.3f}"
