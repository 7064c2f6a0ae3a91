"""What size of effect a number of seeds could have found, taking the arms' runs as independent."""

from math import hypot, sqrt

import numpy as np
from scipy import special

from simulation.multiverse.estimates import Sample, mcnemar

POWER = 0.8
_EXACT_UP_TO = 200


def power_for_shares(first: float, second: float, seeds: int, alpha: float = 0.05) -> float:
    """The chance that McNemar's exact test tells the two shares apart."""
    gain, loss = second * (1 - first), first * (1 - second)
    if seeds > _EXACT_UP_TO:
        critical = special.ndtri(1 - alpha / 2) * sqrt(seeds * (gain + loss)) + 1
        spread = sqrt(seeds * (gain + loss - (gain - loss) ** 2))
        return float(special.ndtr((seeds * abs(gain - loss) - critical) / max(spread, 1e-9)))
    gained, differing = np.triu_indices(seeds + 1)
    counts = np.stack([gained, differing - gained, seeds - differing])
    chances = np.array([[gain], [loss], [max(0.0, 1 - gain - loss)]])
    logs = special.gammaln(seeds + 1) + (special.xlogy(counts, chances) - special.gammaln(counts + 1)).sum(axis=0)
    return float(np.exp(logs[mcnemar(counts[0], counts[1]) <= alpha]).sum())


def detectable(baseline: Sample, alpha: float, table_spread: float) -> float | None:
    """The smallest difference from the baseline that would be found four times in five, or None if none would.

    A share is moved towards the side on which it has more room.
    """
    values = baseline.known
    n = len(values)
    if n < 2:
        return None
    from_table = float(special.ndtri(1 - alpha / 2) + special.ndtri(POWER)) * table_spread
    if not baseline.share:
        factor = float(special.stdtrit(n - 1, 1 - alpha / 2) + special.stdtrit(n - 1, POWER))
        return hypot(factor * float(values.std(ddof=1)) * sqrt(2 / n), from_table)
    share = float(min(values.mean(), 1 - values.mean()))
    low, high = 0.0, 1 - share
    if power_for_shares(share, 1, n, alpha) < POWER:
        return None
    while high - low > 0.0005:
        middle = (low + high) / 2
        low, high = (middle, high) if power_for_shares(share, share + middle, n, alpha) < POWER else (low, middle)
    return hypot(high, from_table)
