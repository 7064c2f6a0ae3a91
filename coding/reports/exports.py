"""A report as files. The tables hold every sheet behind it, so `forkpoint stats` gives the same figures from them."""

import io
import zipfile
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import pandas as pd
from django.http import Http404, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from coding.analysis.counted import count_once
from coding.analysis.drawing import to_svg
from coding.analysis.figures import captioned
from coding.analysis.ratings import ratings_files
from coding.analysis.tables import result_tables
from coding.findings.mapping import ItemMap
from coding.formats.corpus_files import corpus_csv_files, corpus_workbook
from coding.formats.writing import csv_bytes
from coding.progress import Tell, part
from coding.projects.models import Member
from coding.reliability.loading import load_ratings
from coding.reports.loading import load
from coding.reports.report import build_report, heat_map
from coding.reports.selection import Selection
from coding.reports.sheet_texts import sheet_texts
from coding.sheets.models import Sheet

TABLES = ["papers.csv", "scores.csv", "decision_points.csv", "instrument.yaml"]
FIGURES = ["heat_map.svg", "score_bars.svg", "saturation.svg", "item_map.svg"]
FINDINGS = ["item_map.csv", "effects.csv"]
FILES = ["tables.zip", "report.xlsx", *TABLES, *FINDINGS, *FIGURES]
CONTENT_TYPES = {
    "zip": "application/zip",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "csv": "text/csv; charset=utf-8",
    "yaml": "application/yaml",
    "svg": "image/svg+xml",
}
_WITHOUT_SHEETS = ("papers.csv", "instrument.yaml")
# With more sheets than this, the file takes over a second or two.
_LONG_SHEETS = {"report.xlsx": 250, "tables.zip": 3000, "scores.csv": 6000, "decision_points.csv": 6000}


def require_known(file: str) -> None:
    if file not in FILES:
        raise Http404(f"A report's files are {', '.join(FILES)}.")


def is_long(member: Member, file: str) -> bool:
    counted = Sheet.objects.filter(paper__project=member.project_id, counted_at__isnull=False)
    return file in _LONG_SHEETS and counted.count() > _LONG_SHEETS[file]


def download(selection: Selection, file: str, query: Mapping[str, Any], tell: Tell) -> HttpResponse:
    content = _content(selection, file, query, tell)
    # Seeing a sheet cannot be taken back, so it is recorded only for a file that was made and is still wanted.
    tell(1, "Saving the file")
    if file not in (*FIGURES, *FINDINGS, *_WITHOUT_SHEETS):
        selection.shown("export")
    return attachment(selection, file, content)


def attachment(selection: Selection, file: str, content: bytes, *about: str) -> HttpResponse:
    return HttpResponse(
        content,
        content_type=CONTENT_TYPES[file.rpartition(".")[2]],
        headers={"Content-Disposition": content_disposition_header(True, _name(selection, file, about))},
    )


def _content(selection: Selection, file: str, query: Mapping[str, Any], tell: Tell) -> bytes:
    tell(0, "Reading the sheets")
    if file in FIGURES:
        return _figure(selection, file, query).encode()
    if file in FINDINGS:
        return csv_bytes(ItemMap.of(selection).tables()[file.removesuffix(".csv")])
    if file in _WITHOUT_SHEETS:
        selection = replace(selection, sheets=selection.sheets[:0])
    if file == "report.xlsx":
        report = build_report(selection, texts=True)
        about = pd.DataFrame(_about(selection).items(), columns=["about", "value"])
        texts = {name.removesuffix(".csv"): table for name, table in sheet_texts(selection).items()}
        results = result_tables(report.statistics, report.summary)
        mapped = ItemMap.of(selection, report.statistics.counted).tables()
        results |= {"Item map": mapped["item_map"], "Effects": mapped["effects"]}
        return corpus_workbook(report.corpus, texts | {"About": about} | results, part(tell, 0.1, 1))
    corpus = load(selection, texts=True).corpus
    tell(0.3, "Writing the tables")
    tables = corpus_csv_files(corpus)
    if file in TABLES:
        return tables[file]
    tell(0.5, "Adding the first submissions")
    if len((ratings := load_ratings(selection)).records):
        tables |= ratings_files(ratings)
    tables |= {name: csv_bytes(table) for name, table in sheet_texts(selection).items()}
    mapped = ItemMap.of(selection, count_once(corpus)).tables()
    tables |= {f"{name}.csv": csv_bytes(table) for name, table in mapped.items()}
    about_text = "".join(f"- {name}: {value}\n" for name, value in _about(selection).items())
    tell(0.85, "Packing")
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in (tables | {"README.md": about_text.encode()}).items():
            archive.writestr(name, data)
    return output.getvalue()


def _figure(selection: Selection, file: str, query: Mapping[str, Any]) -> str:
    shown = f"{len(selection.counted_papers):,} papers"
    if file == "heat_map.svg":
        drawing, page = heat_map(selection, query)
        shown = f"primary roles and call sites of {len(page):,} of {shown}"
    elif file == "item_map.svg":
        drawing = ItemMap.of(selection).drawing()
    else:
        report = build_report(selection)
        drawing = report.score_bars() if file == "score_bars.svg" else report.saturation()
    return to_svg(captioned(drawing, f"{selection.basis} · {shown}"))


def _about(selection: Selection) -> dict[str, str]:
    return {
        "Project": selection.project.name,
        "Holds": selection.basis,
        "Instrument's SHA-256": selection.version.sha256 or "none, since this version is a draft",
        "Sheets": f"{len(selection.sheets)}, each submitted at least once or imported",
        "Sheets withheld by blinding": str(selection.withheld),
        "To recompute the figures": "forkpoint stats THIS_FILE" + " --all-call-sites" * selection.all_call_sites,
    }


def _name(selection: Selection, file: str, about: tuple[str, ...]) -> str:
    """A lone table has nowhere else to say that it is synthetic, filtered or incomplete."""
    parts = ["synthetic"] * selection.project.synthetic + [selection.project.name[:40], f"v{selection.version.number}"]
    parts += [f"{grouping} {name[:16]}" for grouping, name in selection.filters.items()]
    parts += [f"{selection.withheld} withheld"] * bool(selection.withheld) + [part[:20] for part in about[:4]]
    return f"{slugify(' '.join(parts), allow_unicode=True)}-{file}"
