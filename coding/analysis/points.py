"""Decision points on the sheets of record: by paper, item and determinability, and how soon new axes run out."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from coding.analysis.counted import NOT_SET, Counted
from coding.formats.cells import fold_name

DETERMINABILITIES = ("open", "buried", "supplement")


@dataclass(frozen=True)
class Points:
    """`by_paper` is in coding order, with total, misses, new_axes and axes (so far)."""

    by_paper: pd.DataFrame
    by_item: pd.Series
    by_determinability: dict[str, int]

    @property
    def saturated_after(self) -> int | None:
        """The last paper to add two or more axes, counting from 1. None unless later papers show the curve flat."""
        rising = np.flatnonzero(self.by_paper["new_axes"] >= 2)
        return int(rising[-1]) + 1 if len(rising) and rising[-1] + 1 < len(self.by_paper) else None


def count_points(counted: Counted) -> Points:
    points, papers = counted.decision_points, len(counted.papers)
    paper_at, item_at = points["paper_at"].to_numpy(), points["item_at"].to_numpy()

    first_use = pd.Series(paper_at).groupby(np.asarray(points["axis"])).min()
    first_use = first_use.groupby([fold_name(axis) for axis in first_use.index]).min()
    new_axes = np.bincount(first_use.drop("", errors="ignore").to_numpy(dtype=np.intp), minlength=papers)

    keys = [item.key for item in counted.instrument.items]
    seen = {str(name) or NOT_SET: int(n) for name, n in points["determinability"].value_counts().items()}
    return Points(
        by_paper=pd.DataFrame(
            {
                "total": np.bincount(paper_at, minlength=papers),
                "misses": np.bincount(paper_at[item_at < 0], minlength=papers),
                "new_axes": new_axes,
                "axes": new_axes.cumsum(),
            },
            index=pd.Index(counted.papers["paper"]),
        ),
        by_item=pd.Series(np.bincount(item_at[item_at >= 0], minlength=len(keys)), index=keys),
        by_determinability=dict.fromkeys(DETERMINABILITIES, 0) | seen,
    )
