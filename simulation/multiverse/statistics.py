"""Intervals for shares, and quantiles of times that a cap may have cut short. Every interval is 95%."""

from math import hypot, sqrt
from typing import NamedTuple

import numpy as np

from simulation.core.world import Array

_Z = 1.959963984540054


class Interval(NamedTuple):
    low: float
    high: float


def wilson(hits: int, trials: int) -> Interval:
    """Wilson's (1927) score interval."""
    centre = (hits + _Z**2 / 2) / (trials + _Z**2)
    margin = _Z * sqrt(hits * (trials - hits) / trials + _Z**2 / 4) / (trials + _Z**2)
    return Interval(centre - margin if hits else 0.0, centre + margin if hits < trials else 1.0)


def table_spread(resampled: Array) -> float:
    """The standard deviation of the rows' true means: what is left of their variance without that of their runs."""
    from_seeds = resampled.var(axis=1, ddof=1).mean() / resampled.shape[1]
    return sqrt(max(0.0, resampled.mean(axis=1).var(ddof=1) - from_seeds))


def with_table_uncertainty(hits: int, trials: int, resampled: Array) -> Interval:
    """Wilson's interval, widened by how far the share moves when the policy table is resampled.

    `resampled` says whether each run was a hit, with a row for each resample of the table. The rows' shares differ
    because the tables do, and also because each has few runs. The second part of their variance is known, so the
    shares are shrunk towards their mean until only the first is left. On each side, the distance to their percentile
    is then added in quadrature to Wilson's, as the two errors are independent.
    """
    shares, spread = resampled.mean(axis=1), table_spread(resampled)
    shrink = spread / shares.std(ddof=1) if spread else 0.0
    below, above = (np.quantile(shares, [0.025, 0.975]) - shares.mean()) * shrink
    share, seeds = hits / trials, wilson(hits, trials)
    return Interval(
        max(0.0, share - hypot(share - seeds.low, min(below, 0))),
        min(1.0, share + hypot(seeds.high - share, max(above, 0))),
    )


def censored_quantile(times: Array, reached: Array, q: float) -> float | None:
    """A quantile of all the runs' times, or None where it falls among those that the cap stopped first."""
    ordered = np.sort(times[reached])
    position = q * (len(times) - 1)
    return float(np.interp(position, np.arange(len(ordered)), ordered)) if position <= len(ordered) - 1 else None
