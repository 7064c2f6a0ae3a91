"""Every agreement coefficient, from a table that counts how many units have each pattern of ratings."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from coding.analysis.bootstrap import Floats

NAMES = {
    "percent": "Percent agreement",
    "cohen_kappa": "Cohen's kappa",
    "kappa_linear": "Cohen's kappa, linear",
    "kappa_quadratic": "Cohen's kappa, quadratic",
    "fleiss_kappa": "Fleiss' kappa",
    "alpha_nominal": "Krippendorff's alpha, nominal",
    "alpha_ordinal": "Krippendorff's alpha, ordinal",
    "alpha_interval": "Krippendorff's alpha, interval",
    "ac1": "Gwet's AC1",
    "ac2_linear": "Gwet's AC2, linear",
    "ac2_quadratic": "Gwet's AC2, quadratic",
}
COHEN = ["cohen_kappa", "kappa_linear", "kappa_quadratic"]
NOMINAL = ["percent", "cohen_kappa", "fleiss_kappa", "alpha_nominal", "ac1"]
BLANK = -1

Codes = NDArray[np.int8]  # A row for each unit and a column for each coder: a place on the scale, or BLANK.


def packed(codes: Codes) -> Codes:
    """Each unit's ratings moved to the left, still in the coders' order, in as few columns as hold them."""
    rated = codes != BLANK
    if rated.all() and codes.shape[1] > 1:
        return codes
    places = rated.cumsum(axis=1) - 1
    left = np.full((len(codes), max(2, places.max(initial=0) + 1)), BLANK, dtype=np.int8)
    left[np.nonzero(rated)[0], places[rated]] = codes[rated]
    return left


@dataclass(frozen=True)
class Patterns:
    """The distinct ways in which units were rated, and what one unit of each adds to the coefficients' sums.

    counts: by pattern and category, how many ratings. first, second: the same for one of two coders.
    weights: the credit for two categories, nominal, linear and quadratic.
    agreement: by weighting and pattern, the mean credit of the unit's pairs of ratings.
    """

    counts: Floats
    first: Floats
    second: Floats
    weights: Floats
    agreement: Floats

    @classmethod
    def of(cls, codes: Codes, scale: Floats) -> tuple[Self, NDArray[np.intp]]:
        """The patterns in an order that the order of the units does not affect, and which one each unit has."""
        rows = packed(codes)
        if rows.shape[1] > 2:  # Who gave which rating matters to Cohen's kappa alone, and so only among two.
            rows = np.where(rows[:, 2:3] != BLANK, -np.sort(-rows, axis=1), rows)
        pattern_at = np.zeros(len(rows), dtype=np.intp)
        for column in rows.T:
            pattern_at, distinct = pd.factorize(pattern_at * (len(scale) + 1) + column + 1, sort=True)
        examples = np.empty((len(distinct), rows.shape[1]), dtype=np.int8)
        examples[pattern_at] = rows
        chosen = examples[:, :, None] == np.arange(len(scale))
        counts = chosen.sum(axis=1, dtype=float)
        size = counts.sum(axis=1)
        distance = np.abs(scale[:, None] - scale) / (np.ptp(scale) or 1)
        weights = np.stack([np.eye(len(scale)), 1 - distance, 1 - distance**2])
        agreement = (((counts @ weights) * counts).sum(axis=2) - size) / np.maximum(size * (size - 1), 1)
        two = (size == 2)[:, None].astype(float)
        return cls(counts, chosen[:, 0] * two, chosen[:, 1] * two, weights, agreement), pattern_at

    def coefficients(self, units: Floats) -> Floats:
        """A row for each of `NAMES`, from a table with a row for each pattern. Columns are independent samples.

        A unit with one rating counts only towards the chance agreement of Fleiss' kappa and of AC, as Gwet has it.
        """
        size = self.counts.sum(axis=1)
        paired = (size > 1).astype(float)
        categories = self.counts.shape[1]
        with np.errstate(invalid="ignore", divide="ignore"):
            n = paired @ units
            observed = self.agreement @ units / n
            totals = (self.counts.T * paired) @ units
            ratings = totals.sum(axis=0)
            varied = np.where(totals.max(axis=0) < ratings, 1, np.nan)

            chance = ((self.weights @ (self.first.T @ units)) * (self.second.T @ units)).sum(axis=1) / n**2
            cohen = (observed - chance) / (1 - chance) * varied

            shares = (self.counts.T / np.maximum(size, 1)) @ units
            shares /= shares.sum(axis=0)
            alike = (shares**2).sum(axis=0)
            fleiss = (observed[0] - alike) / (1 - alike) * varied
            # With one category, 1 - alike is 0, so AC is the observed agreement, as on any longer scale.
            chance = self.weights.sum(axis=(1, 2))[:, None] / max(categories * (categories - 1), 1) * (1 - alike)
            gwet = (observed - chance) / (1 - chance)

            apart = ((1 - self.agreement[::2]) * size * paired) @ units
            expected = (((1 - self.weights[::2]) @ totals) * totals).sum(axis=1)
            nominal, interval = (1 - (ratings - 1) * apart / expected) * varied

            # The ordinal metric is the interval metric on mid-ranks, which each sample has its own of.
            ranks = totals.cumsum(axis=0) - totals / 2 - ratings / 2
            spread = size[:, None] * (self.counts @ ranks**2) - (self.counts @ ranks) ** 2
            apart = (paired / np.maximum(size - 1, 1)) @ (spread * units)
            ordinal = (1 - (ratings - 1) * apart / (ratings * (totals * ranks**2).sum(axis=0))) * varied
        return np.vstack([observed[0], cohen, fleiss, nominal, ordinal, interval, gwet])


def written(name: str, value: float) -> str:
    """One of `NAMES` for a reader."""
    if name != "percent":
        return f"{value:z.2f}"
    return f"{min(value, 0.999):.1%}" if 0.995 <= value < 1 else f"{value:.0%}"  # 100% means no disagreement.
