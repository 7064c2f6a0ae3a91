"""What a sweep of the naming game found."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from simulation.core.scenario import Scenario
from simulation.multiverse.statistics import censored_quantile, wilson, with_table_uncertainty
from simulation.multiverse.sweep import Sweep

SAMPLED_RUNS = 20


@dataclass(frozen=True)
class TableBootstrap:
    """Extra runs that measure how uncertain a table of counts leaves a result. Arms on one table share resamples."""

    resamples: int = 200
    seeds_each: int = 100

    @property
    def seeds(self) -> range:
        return range(self.resamples * self.seeds_each)

    def scenario(self, arm: Scenario) -> Scenario:
        """The arm, with each block of seeds on a resample of its own and nothing measured but the winner."""
        winner = [metric.model_dump() for metric in arm.metrics if metric.label == "winner"]
        return arm.changed({"params.seeds_per_resample": self.seeds_each, "metrics": winner})


def summarise_naming_game(arm: Scenario, runs: Sweep, bootstrap: TableBootstrap, resampled: Sweep) -> dict[str, Any]:
    """An arm's results as JSON values. `resampled` is the sweep of the bootstrap's scenario over its seeds.

    A run that did not converge stays in every denominator. Its time is known only to exceed the cap.
    """
    winners, rounds = runs.outcomes["winner"], runs.outcomes["interactions"] / arm.population.n
    converged, total, on_m = winners != "", len(winners), int((winners == "M").sum())
    resampled_on_m = resampled.outcomes["winner"].reshape(bootstrap.resamples, bootstrap.seeds_each) == "M"
    success, share = runs.trajectories["success_rate"], runs.trajectories["share_m"]
    by_round = np.bincount(np.ceil(rounds[converged]).astype(int), minlength=success.lengths.max() + 1)
    return {
        "runs": total,
        "winners": {name: int((winners == name).sum()) for name in arm.params["names"]},
        "unconverged": int((~converged).sum()),
        "p_m": on_m / total,
        "interval": list(with_table_uncertainty(on_m, total, resampled_on_m)),
        "wilson": list(wilson(on_m, total)),
        "rounds": {
            "cap": arm.params["max_rounds"],
            "lower_quartile": censored_quantile(rounds, converged, 0.25),
            "median": censored_quantile(rounds, converged, 0.5),
            "upper_quartile": censored_quantile(rounds, converged, 0.75),
        },
        "trajectories": {
            "success_rate": success.mean().round(4).tolist(),
            "share_m": share.mean().round(4).tolist(),
            "converged": (by_round.cumsum()[1:] / total).round(4).tolist(),
            "sampled_share_m": [share.of(run).round(3).tolist() for run in range(min(total, SAMPLED_RUNS))],
        },
        "integrity": {name: int(counts.sum()) for name, counts in runs.integrity.items()},
    }
