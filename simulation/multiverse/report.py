"""An experiment's files: `summary.json`, `runs.csv`, figures, and a `report.html` that needs nothing else."""

import csv
import json
import re
from collections.abc import Callable, Sequence
from functools import partial
from io import StringIO
from math import isnan
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from simulation.multiverse.figures import Link, curve, figures_of, trajectories
from simulation.multiverse.outcomes import values_of
from simulation.multiverse.plan import Outcome
from simulation.multiverse.store import ArmRuns, write
from simulation.multiverse.wording import SIGNIFICANT, figure, headline, p_value, span

_FORMULA = re.compile(r"['\s]*[=+\-@]")
_PAGES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent), autoescape=True, trim_blocks=True, lstrip_blocks=True
)
_PAGES.filters |= {"figure": figure, "span": span, "p": p_value, "count": "{:,}".format}


def write_results(out: Path, summary: dict[str, Any], runs: Sequence[ArmRuns]) -> None:
    write(out / "summary.json", json.dumps(summary, indent=1, allow_nan=False).encode())
    write(out / "runs.csv", runs_csv(summary, runs))
    for stale in [*out.glob("figures/curve-*.svg"), *out.glob("figures/trajectory-*.svg")]:
        stale.unlink()
    for name, svg in figures_of(summary).items():
        write(out / "figures" / name, svg.encode())
    write(out / "report.html", report_html(summary).encode())


def report_html(summary: dict[str, Any]) -> str:
    return _PAGES.get_template("report.html").render(summary, findings=findings_html(summary))


def findings_html(summary: dict[str, Any], link: Link | None = None) -> Markup:
    """The body of the report, for any page to hold. With `link`, each arm leads to the address that it returns."""
    drawn = {"curve": partial(curve, summary, link=link), "trajectories": trajectories(summary)}
    page = _PAGES.get_template("findings.html")
    return Markup(page.render(summary, **drawn, headline=headline(summary), link=link, significant=SIGNIFICANT))


def findings_style() -> Markup:
    """For a page that shows a figure without the findings, which bring their own."""
    return Markup(f"<style>{_PAGES.get_template('findings.css').render()}</style>")


def runs_csv(
    summary: dict[str, Any], runs: Sequence[ArmRuns], progress: Callable[[float], None] | None = None
) -> bytes:
    """A row for every run that was asked for, so that an unfinished experiment cannot pass for a smaller one."""
    outcomes = [Outcome(name=o["name"], metric=o["metric"], equals=o["equals"]) for o in summary["outcomes"]]
    tables = []
    for each in runs:
        columns: dict[str, Any] = {}
        if sweep := each.sweep:
            derived = {o.name: values_of(o, sweep) for o in outcomes if o.name not in sweep.outcomes}
            columns = derived | sweep.outcomes | sweep.integrity
        tables.append(columns)
    fixed = ["arm", "seed", "status", "reason", "decided_by"]
    factors, measured = list(summary["factors"]), list(dict.fromkeys(name for table in tables for name in table))
    header = [
        *fixed,
        *(f"axis.{name}" if name in [*fixed, *measured] else name for name in factors),
        *(f"metric.{name}" if name in fixed else name for name in measured),
    ]
    text = StringIO(newline="")
    writer = csv.writer(text)
    writer.writerow(map(_cell, header))
    for done, (each, table) in enumerate(zip(runs, tables, strict=True)):
        if progress:
            progress(done / len(runs))
        seeds = each.sweep.seeds.tolist() if each.sweep else []
        cells = [map(_cell, table[name].tolist()) if name in table else [""] * len(seeds) for name in measured]
        completed = {seed: row for seed, *row in zip(seeds, *cells, strict=True)}
        name, *about = map(_cell, [each.arm.name, each.arm.decided_by, *each.arm.levels.values()])
        for seed in range(summary["seeds"]):
            status = "completed" if seed in completed else "failed" if seed in each.failed else "unfinished"
            reason = _cell(each.failed[seed]) if status == "failed" else ""
            writer.writerow([name, seed, status, reason, *about, *completed.get(seed, [""] * len(measured))])
    return text.getvalue().encode()


def _cell(value: Any) -> Any:
    if isinstance(value, str):
        # A spreadsheet would run it.
        return f"'{value}" if _FORMULA.match(value) else value
    if isinstance(value, float):
        return "" if isnan(value) else int(value) if value.is_integer() else value
    return value
