"""A selection's statistics, with what only the database knows about the sheets behind them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.core.paginator import Page, Paginator

from coding.analysis import figures
from coding.analysis.counted import count_once
from coding.analysis.drawing import Drawing
from coding.analysis.statistics import Statistics, corpus_statistics
from coding.analysis.summary import Summary, summarise
from coding.formats.corpus import Corpus
from coding.reports.loading import load
from coding.reports.selection import Selection

HEAT_MAP_PAPERS = 50


@dataclass(frozen=True)
class Report:
    corpus: Corpus
    statistics: Statistics
    summary: Summary
    basis: dict[str, Any]

    def score_bars(self) -> Drawing:
        return figures.draw_score_bars(figures.score_bars_data(self.statistics.figures), self.corpus.instrument)

    def saturation(self) -> Drawing:
        return figures.draw_saturation(self.statistics.points.by_paper)


def build_report(selection: Selection, texts: bool = False) -> Report:
    loaded = load(selection, texts)
    statistics = corpus_statistics(loaded.corpus, selection.all_call_sites)
    if len(selection.counted_papers) == 1:  # Then every figure is that paper's own.
        selection.only(selection.counted_papers.index.tolist()).shown("report")
    basis = {
        "version": selection.version.number,
        "sha256": selection.version.sha256 or None,
        "filters": selection.filters,
        "withheld_sheets": selection.withheld,
        "open_sheets": selection.open_sheets,
        "scores_to_recode": int(loaded.score_sources["to_recode"].to_numpy()[statistics.counted.scores.index].sum()),
    }
    return Report(loaded.corpus, statistics, summarise(statistics), basis)


def heat_map(selection: Selection, query: Mapping[str, Any]) -> tuple[Drawing, Page]:
    """One page of papers, for which only their own sheets are loaded."""
    papers = selection.counted_papers
    if words := query.get("find"):
        papers = papers[(papers["paper"] + " " + papers["title"]).str.contains(words, case=False, regex=False)]
    page = Paginator(papers.index.tolist(), HEAT_MAP_PAPERS).get_page(query.get("page"))
    on_page = selection.only(list(page))
    on_page.shown("report")
    counted = count_once(load(on_page).corpus)
    return figures.draw_heat_map(figures.heat_map_data(counted), selection.instrument), page
