"""The one writer of tables. Text stays text in a spreadsheet, and `tables` reads it back unchanged."""

import csv
import io
import math
import re
from collections.abc import Callable, Mapping

import numpy as np
import pandas as pd

from coding.errors import Refusal
from coding.progress import Tell, untold

_FORMULA = re.compile(r"['\s]*[=+\-@]")  # With leading apostrophes too, so that taking one off is always right.


def csv_bytes(frame: pd.DataFrame) -> bytes:
    """UTF-8 with a byte-order mark, without which Excel reads it in the system's own encoding."""
    text = io.StringIO(newline="")
    writer = csv.writer(text)
    writer.writerow(_guard(str(name)) for name in frame.columns)
    writer.writerows(zip(*(_values(column, _guard) for _, column in frame.items()), strict=True))
    return text.getvalue().encode("utf-8-sig")


def workbook_bytes(sheets: Mapping[str, pd.DataFrame], tell: Tell = untold) -> bytes:
    """An XLSX workbook with a worksheet for each table."""
    import xlsxwriter

    output, written, cells = io.BytesIO(), 0, sum(frame.size for frame in sheets.values())
    with xlsxwriter.Workbook(output, {"in_memory": True}) as workbook:
        bold = workbook.add_format({"bold": True, "num_format": "@"})
        as_text = workbook.add_format({"num_format": "@"})  # So that editing "11-12" does not make it a date.
        for name, frame in sheets.items():
            sheet = workbook.add_worksheet(name)
            sheet.freeze_panes(1, 0)
            for position, (heading, column) in enumerate(frame.items()):
                tell(written / max(cells, 1) / 2, f"Writing {name}")
                written += len(column)
                values = _values(column, str)
                longest = max(len(str(value)) for value in [heading, *values[:200]])
                sheet.set_column(position, position, min(longest + 2, 60))
                sheet.write_string(0, position, str(heading), bold)
                for row, value in enumerate(values, 1):
                    if not isinstance(value, str):
                        failed = sheet.write_number(row, position, value)
                    elif value.startswith("<r>") and value.endswith("</r>"):  # XlsxWriter would take it for its XML.
                        failed = sheet.write_rich_string(row, position, value[0], value[1], value[2:], as_text)
                    else:
                        failed = value and sheet.write_string(row, position, value, as_text)
                    if failed:
                        raise Refusal(
                            f"Row {row + 1:,} of {name} ({heading}) does not fit a worksheet, which holds 1,048,576 "
                            "rows and 32,767 characters a cell. Export CSV instead."
                        )
        tell(0.5, "Packing the workbook")
    return output.getvalue()


def _guard(text: str) -> str:
    return "'" + text if _FORMULA.match(text) else text


def _values(column: pd.Series, text: Callable[[str], str]) -> list[str | float]:
    """A column as numbers and text, with "" for what is missing."""

    def plain(value: object) -> str | float:
        if isinstance(value, np.generic):
            value = value.item()
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, int | float) and math.isfinite(value):
            return value
        return text(str(value))

    if column.dtype == object:  # Mixed values cannot be grouped, since True equals 1.
        return ["" if missing else plain(value) for value, missing in zip(column, column.isna(), strict=True)]
    codes, distinct = pd.factorize(column)
    return np.array([*map(plain, distinct.tolist()), ""], dtype=object)[codes].tolist()
