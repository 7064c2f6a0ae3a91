"""The bodies of `forkpoint stats` and `forkpoint agreement`."""

import json
import sys
from pathlib import Path

import pandas as pd
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from coding.analysis.agreement import agreement
from coding.analysis.cells import SCOPES
from coding.analysis.coefficients import NAMES
from coding.analysis.counted import GROUPINGS
from coding.analysis.effects import TESTED, VERDICTS
from coding.analysis.item_map import map_table
from coding.analysis.statistics import Statistics, corpus_statistics
from coding.analysis.summary import Summary, summarise
from coding.analysis.tables import result_tables
from coding.analysis.unit_table import read_units
from coding.errors import BadFile, Refusal
from coding.formats.corpus_files import read_corpus_folder
from coding.releases import archive


def print_statistics(folder: Path, as_json: bool, all_call_sites: bool) -> None:
    corpus, release = read_corpus_folder(folder), archive.open_path(folder)
    for notice in corpus.notices:
        print(notice, file=sys.stderr)
    statistics = corpus_statistics(corpus, all_call_sites)
    summary = summarise(statistics)
    if release:
        summary |= release.check(corpus)
    if as_json:
        print(json.dumps(summary, indent=2, allow_nan=False))
    else:
        _print_tables(statistics, summary)
    if release and not summary["release"]["matches"]:
        raise Refusal(archive.in_words(summary["release"]))
    if release and not as_json:
        print(f"\n{archive.in_words(summary['release'])}")


def _print_tables(statistics: Statistics, summary: Summary) -> None:
    tables = result_tables(statistics, summary)
    console = Console(markup=False, emoji=False, highlight=False)
    console.print(
        f"{'SYNTHETIC DATA. ' * summary['synthetic']}{summary['instrument']}: {summary['papers']:,} papers, "
        f"{summary['call_sites']} call sites. Low and high bound a 95% interval that resamples papers."
    )
    items = tables["Items"].rename(
        columns={"zeros": "0", "ones": "1", "twos": "2", "not_applicable": "n/a", "share_at_zero": "at 0"}
    )
    items["at 0"] = items["at 0"].map("{:.0%}".format, na_action="ignore")
    shown = {
        "Overview": tables["Overview"],
        "Means": tables["Means"],
        "Items (at 0: the share of papers, where the item applies)": items[
            ["item", "mean", "low", "high", "n", "0", "1", "2", "n/a", "at 0"]
        ],
        **{
            f"By {title.lower()}: mean (n)": _by_group(summary["groups"][grouping])
            for grouping, title in GROUPINGS.items()
            if len(summary["groups"][grouping]) > 1
        },
    }
    if tested := [row for row in summary.get("item_map", ()) if row["verdict"] in TESTED]:
        rows = map_table(tested).assign(
            item=[row["item"] + " (synthetic model)" * row["synthetic_model"] for row in tested],
            verdict=[VERDICTS[row["verdict"]] for row in tested],
        )
        columns = ["item", "share_open", "verdict", "r", "detectable_r", "priority"]
        shown["Items that experiments have tested, what to document first at the top"] = rows[columns]
    for title, table in shown.items():
        console.print(f"\n{title}", style="bold")
        console.print(_table(table))
    console.print("\nNew axes, in coding order", style="bold")
    console.print(" ".join(map(str, summary["decision_points"]["new_axes"])))


def print_agreement(file: Path, as_json: bool, scale: str | None) -> None:
    try:
        units, categories = read_units(file.name, file.read_bytes(), scale)
    except OSError as error:
        raise BadFile(str(file), None, f"it cannot be opened: {error.strerror}.") from None
    figure = agreement(units)
    if as_json:
        print(json.dumps(figure | {"categories": categories}, indent=2, allow_nan=False))
        return
    rows = []
    for name, title in NAMES.items():
        style = ".1%" if name == "percent" else ".3f"
        value = "undefined" if figure[name] is None else format(figure[name], style)
        rows.append((title, value, " to ".join(format(end, style) for end in figure["intervals"][name] or ())))
    console = Console(markup=False, emoji=False, highlight=False)
    listed = ", ".join(_cell(each) if isinstance(each, str) else f"{each:g}" for each in categories)
    console.print(f"{figure['n']:,} units with two or more ratings, {figure['coders']} coders. Categories: {listed}.\n")
    resampled = "units" if figure["papers"] is None else "papers"
    console.print(_table(pd.DataFrame(rows, columns=["coefficient", "value", f"95%, resampling {resampled}"])))
    for reason in dict.fromkeys(figure["undefined"].values()):
        console.print(f"\nUndefined: {reason}")


def _by_group(groups: Summary) -> pd.DataFrame:
    return pd.DataFrame(
        {"group": name, "papers": group["papers"]}
        | {scope: f"{_cell(group[scope]['mean'])} ({group[scope]['n']:,})" for scope in SCOPES}
        for name, group in groups.items()
    )


def _table(rows: pd.DataFrame) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for at, column in enumerate(rows.columns):
        table.add_column(column.replace("_", " "), justify="right" if at else "left", overflow="fold")
    for row in rows.itertuples(index=False):
        table.add_row(*(Text(_cell(value)) for value in row))
    return table


def _cell(value: str | float | None) -> str:
    if isinstance(value, str):
        return "".join(character if character.isprintable() else " " for character in value)
    if value is None or pd.isna(value):
        return "-"
    return f"{value:.2f}" if isinstance(value, float) else f"{value:,}"
