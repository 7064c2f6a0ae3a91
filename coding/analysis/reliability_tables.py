"""Reliability as flat, titled tables and as a figure, for a page, a workbook or a release."""

import math

import pandas as pd

from coding.analysis.agreement import Figure
from coding.analysis.coefficients import NAMES, NOMINAL
from coding.analysis.drawing import Box, Drawing, Line, Mark, Subject, Text
from coding.analysis.figures import LEGEND, WIDTH, in_panels, short
from coding.analysis.reliability import ANSWERS, Summary
from simulation.api import Instrument

HEADLINE = ["alpha_ordinal", "ac2_linear"]
LEFT_OUT = {
    "excluded_papers": "Double-coded papers that are excluded",
    "sheets_not_independent": "Sheets whose coder had seen another's before submitting",
    "papers_without_two_independent_sheets": "Papers left without two independent sheets",
    "unmatched_records": "Roles and call sites that only one coder listed",
    "unscored": "Answers missing from a sheet as first submitted or imported",
    "other_meaning": "Answers given under another meaning of the item, and not recoded blind",
    "units_not_applicable": "Units left without two scores by “not applicable”, which count under applicability",
}
_COUNTS = ["n", "papers", "coders"]


def reliability_tables(summary: Summary) -> dict[str, pd.DataFrame]:
    """From `summarise_reliability`. The first is the one for a paper, and the second has every coefficient."""
    scores, applicability = _flat(summary), _flat(summary["applicability"])
    headline = ["of", "name", "n", "papers", "percent"]
    headline += [f"{name}{part}" for name in HEADLINE for part in ("", "_low", "_high", "_item_min", "_item_max")]
    confusion = [
        (of, name, row, *counts)
        for of, name, figure in _listed(summary)
        for row, counts in zip(ANSWERS, figure["confusion"], strict=True)
    ]
    pairs = [{"coder": pair["between"][0], "other_coder": pair["between"][1], **pair} for pair in summary["pairs"]]
    return {
        "Agreement": pd.DataFrame([_wide(*each) for each in _listed(summary)], columns=headline),
        "Agreement, all coefficients": scores,
        "Agreement on applicability": applicability[applicability["coefficient"].isin(NOMINAL)].reset_index(drop=True),
        "Agreement by pair": pd.DataFrame(pairs, columns=["coder", "other_coder", "n", "papers", *NAMES]),
        "Confusion": pd.DataFrame(confusion, columns=["of", "name", "answer", *(f"against_{a}" for a in ANSWERS)]),
        "Left out of agreement": pd.DataFrame(
            [(LEFT_OUT[reason], count) for reason, count in summary["left_out"].items()], columns=["what", "count"]
        ),
        "Unmatched records": pd.DataFrame(summary["unmatched"], columns=["paper", "coder", "kind", "record"]),
    }


def _listed(figures: Summary) -> list[tuple[str, str, Figure]]:
    named = [(of, name, figure) for of in ("block", "item") for name, figure in figures[f"{of}s"].items()]
    return [("overall", "", figures["overall"]), *named]


def _ends(figure: Figure, name: str) -> dict[str, float | None]:
    ends = [*(figure["intervals"][name] or [None] * 2), *(figure.get("item_range", {}).get(name) or [None] * 2)]
    return dict(zip(["low", "high", "item_min", "item_max"], ends, strict=True))


def _wide(of: str, name: str, figure: Figure) -> Figure:
    ends = {f"{each}_{end}": value for each in HEADLINE for end, value in _ends(figure, each).items()}
    return {"of": of, "name": name, **figure, **ends}


def _flat(figures: Summary) -> pd.DataFrame:
    return pd.DataFrame(
        {"of": of, "name": name, **{count: figure[count] for count in _COUNTS}, "coefficient": each}
        | {"value": figure[each], **_ends(figure, each), "undefined": figure["undefined"].get(each, "")}
        for of, name, figure in _listed(figures)
        for each in NAMES
    )


def draw_agreement(summary: Summary, instrument: Instrument) -> Drawing:
    """Ordinal alpha with its interval, and linear AC2, for each item. The table "Agreement" is its data."""
    row, label, span, items = 21, 210, 190, summary["items"]
    ends = [end for each in items.values() for end in (each["intervals"]["alpha_ordinal"] or [])]
    ends += [each[name] for each in items.values() for name in HEADLINE if each[name] is not None]
    least = math.floor(min([0, *ends]) * 2) / 2
    marks: list[Mark] = [Line([(0, 12), (30, 12)], "line", 2), *_square(15, 12), Text(38, 12, "ordinal alpha, 95%")]
    marks += [_diamond(180, 12), Text(192, 12, "linear AC2")]
    bottom = float(LEGEND)
    for left, blocks in in_panels(instrument):
        y, unit = float(LEGEND), span / (1 - least)
        zero, value_x, n_x = left + label - least * unit, left + label + span + 76, left + label + span + 116
        for name, its_items in blocks:
            marks.append(Text(left, y + row / 2, short(name, 28), bold=True))
            marks += [Text(x, y + row / 2, word, "faint", "end") for x, word in ((value_x, "alpha"), (n_x, "n"))]
            for tick in (half / 2 for half in range(int(least * 2), 3)):
                x = zero + tick * unit
                marks.append(Text(x, y + row / 2, f"{tick:g}", "faint", "middle"))
                marks.append(Line([(x, y + row), (x, y + row * (len(its_items) + 1))], "rule"))
            for item in its_items:
                y += row
                figure, middle = items[item.key], y + row / 2
                alpha, ac2 = (figure[each] for each in HEADLINE)
                shown = "undefined" if alpha is None else f"{alpha:.2f}"
                parts: list[Box | Line | Text] = [
                    Text(left, middle, short(f"{item.key} {item.title}", 31)),
                    Text(value_x, middle, shown, "faint" if alpha is None else "text", "end"),
                    Text(n_x, middle, f"{figure['n']:,}", "faint", "end"),
                ]
                if bounds := figure["intervals"]["alpha_ordinal"]:
                    parts.append(Line([(zero + end * unit, middle) for end in bounds], "line", 2))
                parts += [] if alpha is None else _square(zero + alpha * unit, middle)
                parts += [] if ac2 is None else [_diamond(zero + ac2 * unit, middle)]
                words = f"{item.key} {item.title}: alpha {shown}. {figure['undefined'].get('alpha_ordinal', '')}"
                marks.append(Subject("item", item.key, words.strip(), parts))
            y += 1.5 * row
        bottom = max(bottom, y)
    return Drawing("Agreement by item", WIDTH, bottom, marks)


def _square(x: float, y: float) -> list[Box | Line | Text]:
    return [Box(x - 3.5, y - 3.5, 7, 7, "text")]


def _diamond(x: float, y: float) -> Line:
    return Line([(x - 6, y), (x, y - 6), (x + 6, y), (x, y + 6), (x - 6, y)], "line", 1.25)
