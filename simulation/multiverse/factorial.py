"""What each axis and each pair of axes does in a factorial design, which exclusions may have left unbalanced."""

from collections.abc import Mapping, Sequence
from itertools import combinations, product
from typing import Any

import numpy as np

from simulation.core.draws import Floats
from simulation.multiverse.estimates import Sample, contrast, holm

Factors = Mapping[str, Sequence[str]]
Levels = Mapping[str, str]


def _terms(factors: Factors) -> list[tuple[str, ...]]:
    return [*combinations(factors, 1), *combinations(factors, 2)]


def effects(factors: Factors, arms: Sequence[Levels], samples: Sequence[Sample]) -> list[dict[str, Any]]:
    """Each level against its axis's baseline, and for each pair of levels the difference of those differences.

    Both are averaged over every setting of the other axes in which all the arms that they compare were run.
    """
    by_levels = {tuple(arm[name] for name in factors): sample for arm, sample in zip(arms, samples, strict=True)}
    found = []
    for term in _terms(factors):
        for levels in product(*(factors[name][1:] for name in term)):
            chosen = dict(zip(term, levels, strict=True))
            corners = [dict.fromkeys(reset) for size in range(len(term) + 1) for reset in combinations(term, size)]
            parts, signs = [], []
            for arm in (arm for arm in arms if chosen.items() <= arm.items()):
                keys = [tuple(factors[n][0] if n in corner else arm[n] for n in factors) for corner in corners]
                if all(key in by_levels for key in keys):
                    parts += [by_levels[key] for key in keys]
                    signs += [(-1) ** len(corner) for corner in corners]
            if parts and (result := contrast(parts, [sign * len(corners) / len(parts) for sign in signs])):
                found.append({"levels": chosen} | result)
    holm(found)
    return found


def variance_shares(factors: Factors, arms: Sequence[Levels], means: Floats) -> list[dict[str, Any]]:
    """Each axis's and each pair's share of the variance among the arms' means, by type II sums of squares."""
    factors = {name: levels for name, levels in factors.items() if len({arm[name] for arm in arms}) > 1}
    if not factors or np.ptp(means) < 1e-12:
        return []
    terms = _terms(factors)
    columns = {
        term: [
            [all(arm[name] == level for name, level in zip(term, levels, strict=True)) for arm in arms]
            for levels in product(*(factors[name][1:] for name in term))
        ]
        for term in terms
    }

    def unexplained(included: Sequence[tuple[str, ...]]) -> float:
        design = np.array([[True] * len(arms), *(column for term in included for column in columns[term])], float).T
        return float(((means - design @ np.linalg.lstsq(design, means)[0]) ** 2).sum())

    total, shares = unexplained([]), []
    for term in terms:
        others = [other for other in terms if not set(term) <= set(other)]
        share = max(0.0, unexplained(others) - unexplained([*others, term])) / total
        shares.append({"axes": list(term), "share": share})
    return shares
