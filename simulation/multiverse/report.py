"""An experiment's files: `summary.json`, `runs.csv`, figures, and a `report.html` that needs nothing else."""

import csv
import json
import re
from base64 import b64encode
from collections.abc import Mapping, Sequence
from io import StringIO
from math import ceil, floor, isnan, log10
from pathlib import Path
from typing import Any

import jinja2

from simulation.multiverse.figures import figures_of, trajectories
from simulation.multiverse.outcomes import values_of
from simulation.multiverse.plan import Outcome
from simulation.multiverse.store import ArmRuns, write

_FORMULA = re.compile(r"['\s]*[=+\-@]")


def write_results(out: Path, summary: dict[str, Any], runs: Sequence[ArmRuns]) -> None:
    write(out / "summary.json", json.dumps(summary, indent=1, allow_nan=False).encode())
    write(out / "runs.csv", runs_csv(summary, runs))
    figures = figures_of(summary)
    for stale in [*out.glob("figures/curve-*.svg"), *out.glob("figures/trajectory-*.svg")]:
        stale.unlink()
    for name, svg in figures.items():
        write(out / "figures" / name, svg.encode())
    write(out / "report.html", report_html(summary, figures).encode())


def report_html(summary: dict[str, Any], figures: Mapping[str, str]) -> str:
    pages = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    pages.filters |= {"figure": figure, "span": span, "p": _p, "count": "{:,}".format}
    images = {name: f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}" for name, svg in figures.items()}
    return pages.get_template("report.html").render(summary, images=images, trajectories=trajectories(summary))


def runs_csv(summary: dict[str, Any], runs: Sequence[ArmRuns]) -> bytes:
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
    for each, table in zip(runs, tables, strict=True):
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


def _places(size: float) -> int:
    """Three figures or so. Anything tinier than this is what rounding left of a zero."""
    return 3 if size < 1e-12 or 0.01 <= size <= 1 else max(0, 2 - floor(log10(size)))


def figure(value: float, sign: str = "") -> str:
    return f"{value:{sign}z,.{_places(abs(value))}f}"


def span(interval: Sequence[float] | None) -> str:
    """Rounded outwards: to the nearest would show 0.9996 to 1 as a certainty."""
    if interval is None:
        return "no interval"
    places = _places(max(map(abs, interval)))
    low, high = floor(round(interval[0] * 10**places, 6)), ceil(round(interval[1] * 10**places, 6))
    return f"{low / 10**places:,.{places}f} to {high / 10**places:,.{places}f}"


def _p(value: float) -> str:
    return "<0.001" if value < 0.001 else f"{value:.3f}"
