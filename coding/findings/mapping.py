"""The map of items for a report: on its page, in its exports and in the API."""

from dataclasses import dataclass
from typing import Any, Self

import pandas as pd

from coding.analysis.counted import Counted, count_once
from coding.analysis.drawing import Drawing
from coding.analysis.effects import TESTED, VERDICTS, Effect, effects_table
from coding.analysis.item_map import Row, item_map, map_table
from coding.analysis.map_figure import draw_item_map
from coding.findings.loading import Findings
from coding.findings.words import TONES
from coding.reports.loading import load
from coding.reports.selection import Selection

SUGGESTED = 5


def selected_effects(selection: Selection) -> list[Effect]:
    """Those on the selection's included papers and, with no filter, those on no paper. Oldest first."""
    keys = selection.version.items.filter(retired=False).values_list("lineage", "key")
    findings, papers = Findings(selection.member, keys=dict(keys)), selection.papers
    wanted = {*papers.index[~papers["excluded"]], *[None] * (not selection.filters)}
    chosen = [(bound, effect) for bound, effect in findings.all if bound.source.paper_id in wanted]
    findings.shown(bound for bound, _ in chosen)
    return [effect for _, effect in chosen]


@dataclass(frozen=True)
class ItemMap:
    rows: list[Row]
    effects: list[Effect]
    synthetic: bool

    @classmethod
    def of(cls, selection: Selection, counted: Counted | None = None) -> Self:
        """`counted` spares loading the sheets again."""
        if len(selection.counted_papers) == 1:  # Then every figure is that paper's own.
            selection.only(selection.counted_papers.index.tolist()).shown("report")
        effects = selected_effects(selection)
        rows = item_map(counted or count_once(load(selection).corpus), effects)
        return cls(rows, effects, selection.project.synthetic)

    def drawing(self) -> Drawing:
        return draw_item_map(self.rows)

    def tables(self) -> dict[str, pd.DataFrame]:
        tables = {"item_map": map_table(self.rows), "effects": effects_table(self.effects)}
        return {name: table.assign(synthetic=True) if self.synthetic else table for name, table in tables.items()}

    def for_page(self) -> dict[str, Any]:
        """First the tested items and the untested that are most often left open, and then the rest."""
        behind = {(each.experiment, each.axis): each for each in self.effects}
        shown = [
            row
            | {"label": VERDICTS[row["verdict"]], "tone": TONES.get(row["verdict"], "")}
            | {"effect": behind.get((row["experiment"], row["plan_axis"]))}
            for row in self.rows
        ]
        tested = sum(row["verdict"] in TESTED for row in self.rows)
        return {"tested": tested, "first": shown[: tested + SUGGESTED], "rest": shown[tested + SUGGESTED :]}
