"""Pooled means with intervals that resample papers, since one paper's items are not independent."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtr, stdtrit

DRAWS = 2000
SEED = 20_260_101
LEVEL = 0.95
FEWEST_PAPERS = 4  # No resample leaves the papers' own range, which for fewer misses the true mean too often.
POOLED = ["mean", "low", "high", "total", "n", "papers"]

Floats = NDArray[np.float64]


def paper_weights(papers: int) -> Iterator[Floats]:
    """How often each draw (a row) picks each paper (a column), in batches small enough to stay in the CPU's cache."""
    generator = np.random.default_rng(SEED)
    batch = max(50, 2**17 // papers)
    for start in range(0, DRAWS, batch):
        draws = min(batch, DRAWS - start)
        picks = generator.integers(papers, size=(draws, papers))
        picks += np.arange(draws)[:, None] * papers
        yield np.bincount(picks.ravel(), minlength=picks.size).reshape(picks.shape).astype(float)


def interval(estimates: Floats, papers: NDArray[np.int64]) -> tuple[Floats, Floats]:
    """The expanded percentile interval of each column of draws, given how many papers are behind each column.

    Plain percentiles are too narrow for the handful of papers in a stratum, so the tails move out by as much as a t
    interval exceeds a normal one. Undefined draws are left out.
    """
    size = np.maximum(papers, FEWEST_PAPERS)
    tail = ndtr(np.sqrt(size / (size - 1)) * stdtrit(size - 1, (1 - LEVEL) / 2))
    ordered = np.sort(estimates, axis=0)  # NaN sorts last.
    last = np.count_nonzero(~np.isnan(estimates), axis=0) - 1
    step = np.floor(tail * last).astype(int)
    columns = np.arange(estimates.shape[1])
    low, high = (np.where(papers >= FEWEST_PAPERS, ordered[rank, columns], np.nan) for rank in (step, last - step))
    return low, high


def pool(sums: Floats, counts: Floats) -> Floats:
    """One row of `POOLED` for each figure, from each paper's (a row) sum and count for each figure (a column)."""
    total, n, papers = sums.sum(axis=0), counts.sum(axis=0), np.count_nonzero(counts, axis=0)
    low = high = np.full(len(n), np.nan)
    with np.errstate(invalid="ignore"):
        if len(sums) >= FEWEST_PAPERS:
            both = np.hstack([sums, counts])
            drawn_sums, drawn_counts = np.hsplit(np.vstack([part @ both for part in paper_weights(len(sums))]), 2)
            low, high = interval(drawn_sums / drawn_counts, papers)
        return np.column_stack([total / n, low, high, total, n, papers])
