"""The corpus statistics. The report, its exports, the API and `forkpoint stats` all get their figures here."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from coding.analysis.bootstrap import POOLED, Floats, pool
from coding.analysis.cells import KINDS, SCOPES, UNDETERMINED, Pool, count_records, pools, tally
from coding.analysis.counted import GROUPINGS, STATES, Counted, count_once, group_names, in_order
from coding.analysis.points import Points, count_points
from coding.formats.corpus import Corpus

POINTS = ("decision_points", "")
BY_GROUP: dict[str, Pool] = {
    **{scope: ("scope", scope) for scope in SCOPES},
    "undetermined": UNDETERMINED,
    "decision_points": POINTS,
}


@dataclass(frozen=True)
class Statistics:
    """Every figure is a pooled ratio, `mean` = `total` / `n`, with its interval and the `papers` behind it.

    figures: by kind and name, with the count of each state and `papers_at_zero` (all their scores in it are 0).
        The undetermined figure totals scores below 2, and the decision-point figure has papers as its `n`.
    groups: by grouping, group and figure (a key of `BY_GROUP`).
    by_paper: roles, and for binding and resolution below_two, scored and full_marks. In coding order.
    """

    counted: Counted
    all_call_sites: bool
    figures: pd.DataFrame
    groups: pd.DataFrame
    by_paper: pd.DataFrame
    points: Points


# BLAS threads wait for each other by spinning: with the other cores busy, two took four times as long as one.
@threadpool_limits.wrap(limits=1, user_api="blas")
def corpus_statistics(corpus: Corpus, all_call_sites: bool = False) -> Statistics:
    counted = count_once(corpus)
    points = count_points(counted)
    masks = pools(corpus.instrument, all_call_sites)
    # Decision points take a column like any other figure, so that they are resampled with the same papers.
    masks[POINTS] = np.zeros_like(masks[UNDETERMINED])
    column = {name: at for at, name in enumerate(masks)}

    records = count_records(counted)
    states = tally(counted, records, list(masks.values()))
    zeros, ones, twos = states[:3]
    sums, counts = ones + 2 * twos, zeros + ones + twos
    at_zero = np.count_nonzero((zeros > 0) & (sums == 0), axis=0)
    undetermined = column[UNDETERMINED]
    sums[:, undetermined] = zeros[:, undetermined] + ones[:, undetermined]
    sums[:, column[POINTS]], counts[:, column[POINTS]] = points.by_paper["total"], 1

    figures = pd.DataFrame(
        np.column_stack([pool(sums, counts), states.sum(axis=1).T, at_zero]),
        index=pd.MultiIndex.from_tuples(list(masks), names=["kind", "name"]),
        columns=[*POOLED, *STATES, "papers_at_zero"],
    )
    by_paper = pd.DataFrame(
        {
            "roles": records[:, KINDS.index("role")].sum(axis=1),
            "below_two": sums[:, undetermined].astype(int),
            "scored": counts[:, undetermined].astype(int),
        },
        index=points.by_paper.index,
    )
    by_group = [column[name] for name in BY_GROUP.values()]
    return Statistics(
        counted=counted,
        all_call_sites=all_call_sites,
        figures=_with_whole_counts(figures),
        groups=_with_whole_counts(_groups(counted, sums[:, by_group], counts[:, by_group])),
        by_paper=by_paper.assign(full_marks=(by_paper["scored"] > 0) & (by_paper["below_two"] == 0)),
        points=points,
    )


def _groups(counted: Counted, sums: Floats, counts: Floats) -> pd.DataFrame:
    """Each group is resampled alone, so that its interval is the one in a report filtered to that group."""
    names, rows = [], [np.empty((0, len(POOLED)))]
    for grouping in GROUPINGS:
        groups = group_names(counted.papers, grouping)
        members = groups.groupby(groups.to_numpy()).indices
        for group in in_order(map(str, members)):
            names += [(grouping, group, figure) for figure in BY_GROUP]
            rows.append(pool(sums[members[group]], counts[members[group]]))
    index = pd.MultiIndex.from_tuples(names, names=["grouping", "group", "figure"])
    return pd.DataFrame(np.vstack(rows), index=index, columns=POOLED)


def _with_whole_counts(table: pd.DataFrame) -> pd.DataFrame:
    return table.astype({name: int for name in table.columns if name not in ("mean", "low", "high")})
