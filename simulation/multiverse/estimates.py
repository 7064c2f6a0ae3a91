"""Estimates and paired comparisons from the runs of several arms, with the uncertainty of their tables."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import hypot, sqrt
from typing import Any

import numpy as np
from scipy import special

from simulation.core.draws import Floats
from simulation.multiverse.statistics import Interval, table_spread, wilson, with_table_uncertainty

_RESAMPLES = 2_000
_BATCHES = 2_000


@dataclass(frozen=True)
class Sample:
    """One outcome in one arm. Seed k is at place k, and is NaN where that run did not complete."""

    values: Floats
    share: bool
    # The same outcome in the runs on resampled tables, with a row for each resample.
    resampled: Floats | None = None

    @property
    def known(self) -> Floats:
        return self.values[~np.isnan(self.values)]


def estimate(sample: Sample) -> dict[str, Any] | None:
    """`seeds_interval` takes the table as exact, and `interval` does not."""
    values = sample.known
    if not len(values):
        return None
    mean, hits = float(values.mean()), int(values.sum())
    seeds = whole = wilson(hits, len(values)) if sample.share else bootstrap_mean(values)
    if seeds and sample.resampled is not None:
        if sample.share:
            whole = with_table_uncertainty(hits, len(values), sample.resampled)
        else:
            whole = _widened(mean, seeds, table_spread(sample.resampled))
    return {"n": len(values), "estimate": mean, "sd": float(values.std()), "interval": whole, "seeds_interval": seeds}


def contrast(samples: Sequence[Sample], weights: Sequence[float]) -> dict[str, Any] | None:
    """A weighted sum of arms, taken seed by seed over the seeds that completed in all of them."""
    each = np.asarray(weights) @ np.stack([sample.values for sample in samples])
    paired = ~np.isnan(each)
    differences, n = each[paired], int(paired.sum())
    if n < 2:
        return None
    mean, spread = float(differences.mean()), _table_spread(samples, weights)
    error = hypot(float(differences.std(ddof=1)) / sqrt(n), spread)
    two_shares = samples[0].share and len(samples) == 2
    if error > 1e-12 * max(1, abs(mean)):
        p = float(2 * special.stdtr(n - 1, -abs(mean) / error))
    else:
        # Every seed gave the same difference, which leaves only its sign to test.
        p = 2.0 ** (1 - n) if abs(mean) > 1e-12 else 1.0
    if two_shares:
        first, second = (samples[index].values[paired] for index in np.argsort(weights)[::-1])
        exact = float(mcnemar(int((first > second).sum()), int((first < second).sum())))
        p, interval = max(p, exact) if spread else exact, newcombe(first, second)
    else:
        interval = bootstrap_mean(differences) or Interval(mean, mean)
    return {"n": n, "difference": mean, "interval": _widened(mean, interval, spread), "p": p, "table_spread": spread}


def holm(tests: Sequence[dict[str, Any]]) -> None:
    """Give each test of one family its `p_holm`."""
    highest = 0.0
    for rank, test in enumerate(sorted(tests, key=lambda test: test["p"])):
        test["p_holm"] = highest = max(highest, min(1.0, (len(tests) - rank) * test["p"]))


def mcnemar(gained: Any, lost: Any) -> Any:
    """The exact two-sided p, from the counts of pairs that differ each way."""
    return np.minimum(1.0, 2 * special.bdtr(np.minimum(gained, lost), gained + lost, 0.5))


def newcombe(first: Floats, second: Floats) -> Interval:
    """Newcombe's (1998) score interval for a difference of paired shares, his method 10."""
    n, a, b = len(first), float(first.mean()), float(second.mean())
    covariance, scale = float((first * second).mean()) - a * b, sqrt(a * (1 - a) * b * (1 - b))
    phi = (max(covariance - 0.5 / n, 0) if covariance > 0 else covariance) / scale if scale else 0.0
    one, two = wilson(int(first.sum()), n), wilson(int(second.sum()), n)

    def margin(x: float, y: float) -> float:
        return sqrt(max(0.0, x * x - 2 * phi * x * y + y * y))

    return Interval(a - b - margin(a - one.low, two.high - b), a - b + margin(one.high - a, b - two.low))


def bootstrap_mean(values: Floats) -> Interval | None:
    """The percentile interval. Many seeds are resampled in batches, which bounds the work."""
    if len(values) < 2:
        return None
    batch, centre = np.arange(len(values)) % _BATCHES, values.mean()
    weights = _resampling(min(len(values), _BATCHES))
    sums = np.stack([np.bincount(batch, values - centre), np.bincount(batch)]).astype(np.float32)
    low, high = np.quantile((weights @ sums[0]) / (weights @ sums[1]), [0.025, 0.975]).tolist()
    # Percentiles alone are too narrow for a few seeds, by the factor that separates a t interval from a normal one.
    n = len(values)
    stretch = float(special.stdtrit(n - 1, 0.975) / special.ndtri(0.975)) * sqrt(n / (n - 1))
    return Interval(float(centre) + low * stretch, float(centre) + high * stretch)


@lru_cache(maxsize=2)
def _resampling(n: int) -> Any:
    picks = np.random.default_rng(n).integers(n, size=(_RESAMPLES, n)) + np.arange(_RESAMPLES)[:, None] * n
    return np.bincount(picks.ravel(), minlength=_RESAMPLES * n).reshape(_RESAMPLES, n).astype(np.float32)


def _table_spread(samples: Sequence[Sample], weights: Sequence[float]) -> float:
    """Arms share their resamples, so whatever a table does to all of them alike cancels here."""
    parts = [w * sample.resampled for sample, w in zip(samples, weights, strict=True) if sample.resampled is not None]
    return table_spread(np.sum(parts, axis=0)) if parts else 0.0


def _widened(centre: float, interval: Interval, spread: float) -> Interval:
    margin = float(special.ndtri(0.975)) * spread
    return Interval(centre - hypot(centre - interval.low, margin), centre + hypot(interval.high - centre, margin))
