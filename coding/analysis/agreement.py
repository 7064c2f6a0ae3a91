"""Agreement with its intervals and its reasons for being undefined. The pages and the command both come here."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from coding.analysis.bootstrap import DRAWS, FEWEST_PAPERS, SEED, Floats, interval, paper_weights
from coding.analysis.coefficients import BLANK, COHEN, NAMES, NOMINAL, Codes, Patterns

Figure = dict[str, Any]
Places = NDArray[np.intp]

NO_UNITS = "No unit was rated by two coders."
NO_VARIATION = "Every rating is the same, so chance alone would give full agreement and there is none to add."
NOT_TWO = "Cohen's kappa compares two coders, and {} gave these ratings."
NO_ORDER = "The categories have no order."


@dataclass(frozen=True)
class Units:
    """What the coders rated. With no `paper_at`, each unit is taken to be independent of the others.

    scale: the categories' values, in rising order. paper_at: each unit's place among the `papers`.
    """

    codes: Codes
    scale: Floats
    paper_at: Places | None = None
    papers: int = 0
    ordered: bool = True

    def only(self, kept: NDArray[np.bool_]) -> "Units":
        return replace(self, codes=self.codes[kept], paper_at=None if self.paper_at is None else self.paper_at[kept])


def agreement(units: Units, draws: bool = True) -> Figure:
    """n, papers, coders, each of `NAMES` (None where undefined), and by name their `intervals` and why `undefined`."""
    return agreement_by(units, np.zeros(len(units.codes), dtype=np.intp), np.ones((1, 1), dtype=bool), draws)[0]


@threadpool_limits.wrap(limits=1, user_api="blas")  # On a busy server, threads wait for each other.
def agreement_by(units: Units, part_at: Places, pools: NDArray[np.bool_], draws: bool = True) -> list[Figure]:
    """A figure for each row of `pools`, which says which parts (items) it pools. All share the same resamples."""
    patterns, pattern_at = Patterns.of(units.codes, units.scale)
    kinds, parts, pooling = len(patterns.counts), pools.shape[1], pools.T.astype(float)
    paper_at = np.zeros_like(part_at) if units.paper_at is None else units.paper_at
    papers = max(units.papers, 1)
    table = np.bincount((paper_at * kinds + pattern_at) * parts + part_at, minlength=papers * kinds * parts)
    table = table.reshape(papers, kinds, parts)

    def estimate(samples: Floats) -> Floats:
        """By sample, coefficient and figure, from counts by sample, pattern and part."""
        pooled = samples.transpose(1, 0, 2).reshape(-1, parts) @ pooling
        values = patterns.coefficients(pooled.reshape(kinds, len(samples) * len(pools)))
        return values.reshape(len(NAMES), len(samples), len(pools)).transpose(1, 0, 2)

    paired = patterns.counts.sum(axis=1) > 1
    by_paper = table[:, paired].sum(axis=1) @ pooling
    n = by_paper.sum(axis=0).astype(np.int64)
    clusters = n if units.paper_at is None else np.count_nonzero(by_paper, axis=0)
    gave = [np.bincount(part_at[(column != BLANK) & paired[pattern_at]], minlength=parts) for column in units.codes.T]
    coders = np.count_nonzero(np.reshape(gave, (-1, parts)) @ pooling, axis=0)

    values = estimate(table.sum(axis=0)[None])[0]
    bounds = np.full((2, *values.shape), np.nan)
    if draws and clusters.max() >= FEWEST_PAPERS:
        samples = _resampled_units(table[0]) if units.paper_at is None else _resampled_papers(table)
        drawn = np.vstack([estimate(batch).reshape(len(batch), -1) for batch in samples])
        bounds = np.reshape(interval(drawn, np.tile(clusters, len(NAMES))), bounds.shape)
    return [
        {"n": int(n[at]), "papers": None if units.paper_at is None else int(clusters[at]), "coders": int(coders[at])}
        | _explained(values[:, at].tolist(), bounds[:, :, at].T.tolist(), n[at], coders[at], units.ordered)
        for at in range(len(pools))
    ]


def _resampled_papers(table: NDArray[np.intp]) -> Iterator[Floats]:
    # Single precision is twice as quick, and exact for whole numbers up to 2**24.
    exact = np.float32 if len(table) * table.max() < 2**24 else np.float64
    flat: Floats = table.reshape(len(table), -1).astype(exact)
    for weights in paper_weights(len(table)):
        yield np.matmul(weights.astype(exact), flat).reshape(-1, *table.shape[1:])


def _resampled_units(table: NDArray[np.intp]) -> Iterator[Floats]:
    """Drawing units with replacement is one multinomial draw over their patterns, however many units there are."""
    generator, total = np.random.default_rng(SEED), table.sum()
    for _ in range(10):
        yield generator.multinomial(total, table.ravel() / total, DRAWS // 10).reshape(-1, *table.shape).astype(float)


def _explained(values: Sequence[float], bounds: Sequence[list[float]], n: int, coders: int, ordered: bool) -> Figure:
    figure: Figure = {}
    intervals, undefined = {}, {}
    for name, value, ends in zip(NAMES, values, bounds, strict=True):
        if not n:
            undefined[name] = NO_UNITS
        elif not ordered and name not in NOMINAL:
            undefined[name] = NO_ORDER
        elif coders > 2 and name in COHEN:
            undefined[name] = NOT_TWO.format(coders)
        elif np.isnan(value):
            undefined[name] = NO_VARIATION
        figure[name] = None if name in undefined else value
        # Resamples of units that never disagree never disagree either, and "1 to 1" would claim certainty.
        intervals[name] = None if name in undefined or values[0] == 1 or np.isnan(ends[0]) else ends
    return figure | {"intervals": intervals, "undefined": undefined}
