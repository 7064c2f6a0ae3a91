"""The files of a release. Its results are computed from its own tables, read back as anyone else would read them."""

from collections.abc import Mapping
from datetime import datetime
from importlib.metadata import version
from typing import Any

import numpy as np
import pandas as pd

from coding.analysis import figures
from coding.analysis.counted import GROUPINGS, STATES
from coding.analysis.drawing import Drawing, to_svg
from coding.analysis.item_map import map_table
from coding.analysis.map_figure import draw_item_map
from coding.analysis.pdf import to_pdf
from coding.analysis.reliability_tables import draw_agreement, reliability_tables
from coding.analysis.statistics import Statistics
from coding.analysis.summary import Summary
from coding.analysis.tables import result_tables
from coding.errors import Refusal
from coding.formats.corpus_files import corpus_csv_files, corpus_workbook, read_corpus
from coding.formats.writing import csv_bytes, workbook_bytes
from coding.limits import Limit
from coding.progress import Tell, part, untold
from coding.releases import archive, latex
from coding.releases.dictionary import dictionary
from coding.releases.experiments import RUNS, experiment_tables, folders
from coding.releases.material import Material
from coding.releases.methods import methods_paragraph
from coding.screening.flow import draw_flow, flow_table

PAPERS_A_HEAT_MAP = 50
_MAP_IN_PRINT = ["item", "title", "papers", "share_open", "verdict", "r", "detectable_r", "priority", "synthetic_model"]
README = """\
{title}

Cut on {day} with Forkpoint. {note}

papers.csv, scores.csv, decision_points.csv  The long tables, with every coder's sheet and the consensus
sheets.csv, quotes.csv                       Each coder's note on the paper, and the passages that they quoted
first_ratings.csv, record_matches.csv        What reliability rests on, where papers were double-coded
wide.csv                                     A row a paper and a column an item, from each sheet of record
dictionary.csv                               The meaning of each column
instrument.yaml                              The instrument. Its hash is in manifest.json
methods.txt, methods.tex                     A paragraph on what was done
screening/                                   Searches, records, decisions, criteria and draws
experiments/                                 Each rerun's plan, summary, runs and report; their effects, and the
                                             decision points that they test
figures/                                     Each figure as SVG and PDF, with its data
results/                                     Result tables as XLSX and LaTeX, and the long tables as XLSX
statistics.json                              Every figure, unrounded

In a CSV file, an apostrophe stands before text that a spreadsheet would run as a formula. A spreadsheet may also
take text such as 11-12 for a date: open results/data.xlsx there instead.

To recompute the figures and check them:  forkpoint stats THIS_FOLDER
To check the files alone:                 sha256sum -c SHA256SUMS
"""


def _runs_without_room(files: dict[str, bytes]) -> list[str]:
    """The largest tables of runs, until the rest can be unpacked with room for the manifest and the dictionary."""
    excess, names = sum(map(len, files.values())) - 0.95 * Limit.UNPACKED.most, []
    for name in sorted((name for name in files if name.endswith(f"/{RUNS}")), key=lambda name: -len(files[name])):
        if excess > 0:
            names.append(name)
            excess -= len(files[name])
    return names


def build(
    material: Material, number: int, at: datetime, tell: Tell = untold
) -> tuple[dict[str, bytes], dict[str, Any]]:
    """The files by path, and the manifest."""
    synthetic = bool(material.corpus.papers["synthetic"].any())

    def marked(table: pd.DataFrame) -> pd.DataFrame:
        return table.assign(synthetic=True) if synthetic else table

    tell(0, "Writing the tables")
    files = corpus_csv_files(material.corpus) | {name: csv_bytes(marked(t)) for name, t in material.tables.items()}
    corpus = read_corpus(files)
    files |= {name: csv_bytes(marked(table)) for name, table in experiment_tables(material.experiments).items()}
    files |= folders(material.experiments)
    tell(0.1, "Working out the results")
    statistics, summary = archive.recompute(corpus, files)
    title = f"{'Synthetic data. ' * synthetic}{material.project}, release {number}"
    instrument = f"{material.instrument['name']} v{material.instrument['version']}"
    methods = methods_paragraph(material, statistics, summary)
    results = result_tables(statistics, summary)
    results |= reliability_tables(summary["reliability"]) if summary["reliability"] else {}
    results["Item map"] = map_table(summary["item_map"])[_MAP_IN_PRINT]
    wide = marked(_wide(statistics))
    files |= {
        "wide.csv": csv_bytes(wide),
        archive.FIGURES: archive.json_bytes(summary),
        "methods.txt": f"{methods}\n".encode(),
        "methods.tex": f"{latex.escape(methods)}\n".encode(),
        "README.txt": README.format(title=title, day=at.date(), note=material.note).encode(),
        "results/results.xlsx": workbook_bytes({name: marked(table) for name, table in results.items()}),
        **{f"results/{name}": text.encode() for name, text in latex.files(title, results, synthetic).items()},
    }
    tell(0.2, "Drawing the figures")
    for name, (data, shown, drawings) in _figures(material, statistics, summary, results).items():
        caption = title if name == "flow" else f"{title} · {instrument} · both passes · {shown}"
        pages = [figures.captioned(drawing, caption) for drawing in drawings]
        files |= {f"figures/{name}.csv": csv_bytes(marked(data)), f"figures/{name}.pdf": to_pdf(pages)}
        for page, drawing in enumerate(pages, 1):
            files[f"figures/{name}{f'_{page}' * (page > 1)}.svg"] = to_svg(drawing).encode()
    left_out = {}
    try:
        beside = {"wide": wide} | {name: material.tables[f"{name}.csv"] for name in ("sheets", "quotes")}
        files["results/data.xlsx"] = corpus_workbook(material.corpus, beside, part(tell, 0.4, 1))
    except Refusal as too_large:
        left_out["results/data.xlsx"] = str(too_large)
    for name in _runs_without_room(files):
        del files[name]
        left_out[name] = "With it the release would be too large to open. Download it from the experiment's page."
    files["dictionary.csv"] = csv_bytes(dictionary(files, material.corpus.instrument))
    manifest = {
        "format": archive.FORMAT,
        "forkpoint": version("forkpoint"),
        "project": material.project,
        "number": number,
        "note": material.note,
        "cut_at": at.isoformat(timespec="seconds"),
        "synthetic": synthetic,
        "instrument": material.instrument,
        "papers": summary["papers"],
        "sheets": len(material.tables["sheets.csv"]),
        "experiments": len(material.experiments),
        "texts_with_names_replaced": material.texts_with_names_replaced,
        "left_out": left_out,
        "files": sorted(files),
    }
    return archive.with_checksums(files | {archive.MANIFEST: archive.json_bytes(manifest)}), manifest


def _wide(statistics: Statistics) -> pd.DataFrame:
    states = figures.heat_map_data(statistics.counted)
    answers = pd.DataFrame(np.array([0, 1, 2, "NA", ""], dtype=object)[states.to_numpy()], columns=states.columns)
    papers = statistics.counted.papers[["paper", "title", "order", *GROUPINGS, "coder"]].reset_index(drop=True)
    return pd.concat([papers, answers], axis="columns")


def _figures(
    material: Material, statistics: Statistics, summary: Summary, results: Mapping[str, pd.DataFrame]
) -> dict[str, tuple[pd.DataFrame, str, list[Drawing]]]:
    """Each one's data, what it covers, and its pages."""
    instrument, papers = statistics.counted.instrument, f"{summary['papers']:,} papers"
    states, bars = figures.heat_map_data(statistics.counted), figures.score_bars_data(statistics.figures)
    points = statistics.points.by_paper
    pages = (states.iloc[start : start + PAPERS_A_HEAT_MAP] for start in range(0, len(states), PAPERS_A_HEAT_MAP))
    cells = states.droplevel("title").rename_axis(columns="item").stack().map(lambda state: STATES[state])
    drawn = {
        "flow": (flow_table(material.flow), "", [draw_flow(material.flow)]),
        "heat_map": (
            pd.DataFrame({"state": cells}).reset_index(),
            f"primary roles and call sites · {papers}",
            [figures.draw_heat_map(page, instrument) for page in pages],
        ),
        "score_bars": (
            bars.reset_index(),
            f"primary call sites · {papers}",
            [figures.draw_score_bars(bars, instrument)],
        ),
        "saturation": (points.reset_index(), papers, [figures.draw_saturation(points)]),
        "item_map": (map_table(summary["item_map"]), papers, [draw_item_map(summary["item_map"])]),
    }
    if (reliability := summary["reliability"]) and reliability["papers"]:
        shown = f"{reliability['papers']:,} double-coded papers"
        drawn["agreement"] = (results["Agreement"], shown, [draw_agreement(reliability, instrument)])
    return drawn
