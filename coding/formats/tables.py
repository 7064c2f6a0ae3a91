"""The one reader of tables: CSV, TSV and XLSX as people save them, to named columns of text."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from coding.errors import BadFile
from coding.formats.cells import fold, tidy
from coding.formats.grids import SPLIT, Row, decode, is_zip, lines_in, sound_rows, text_rows, workbook_rows
from coding.limits import Limit

Columns = Mapping[str, Sequence[str]]  # Each column's name, and other names that it goes by, likeliest first.

_SAMPLE = 60  # The header is sought within this many rows.
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
_GUARDED = re.compile(r"'['\s]*[=+\-@]")  # As `writing` protects text that a spreadsheet would run.


@dataclass(frozen=True)
class Table:
    """`rows` holds text alone (blank is ""), indexed by line. Known columns have their own names, others the file's."""

    file: str
    rows: pd.DataFrame

    def text(self, column: str) -> pd.Series:
        """A column, blank if the file lacks it."""
        return self.rows[column] if column in self.rows else pd.Series("", index=self.rows.index, dtype="str")

    def parse(self, column: str, parser: Callable[[str], object], dtype: str = "str") -> pd.Series:
        """A column through a parser such as those of `cells`, which is called once for each distinct value."""
        codes, texts = pd.factorize(self.text(column))
        values = []
        for code, text in enumerate(texts.tolist()):
            try:
                values.append(parser(text))
            except ValueError as error:
                line = int(self.rows.index[codes == code][0])
                subject = f"{column} {quote(text)}" if text else f"{column} is blank, which"
                raise BadFile(self.file, line, f"{subject} {error}.") from None
        return pd.Series(pd.Series(values, dtype=dtype).array.take(codes), index=self.rows.index)

    def refuse(self, faulty: pd.Series, cause: str | Callable[[Any], str]) -> None:
        """Stop at the first faulty row, if there is one. `cause` may be a function of its line."""
        if count := int(faulty.sum()):
            line = int(faulty.index[faulty][0])
            others = f" The same goes for {count - 1:,} more {'row' if count == 2 else 'rows'}." if count > 1 else ""
            raise BadFile(self.file, line, (cause if isinstance(cause, str) else cause(line)) + others)

    def refuse_repeats(self, keys: pd.DataFrame, subject: Callable[[Any], str]) -> None:
        def cause(line: int) -> str:
            first = (keys == keys.loc[line]).all(axis="columns").idxmax()
            return f"{subject(line)} is already on line {first}. Keep one of the two."

        self.refuse(keys.duplicated(), cause)


def quote(text: str) -> str:
    """A cell as it appears in a message: short, and on one line."""
    text = " ".join(text.split())
    return f'"{text}"' if len(text) <= 60 else f'"{text[:57]}..."'


def read_table(
    file: str,
    data: bytes,
    columns: Columns | None = None,
    required: Sequence[str] = (),
    faults: list[BadFile] | None = None,
) -> Table:
    """Read a text table, or the worksheet that has most of `columns`. Content decides the format, not the name.

    Given a list of `faults`, a broken row is added to it and left out, where it would otherwise stop the reading.
    """
    columns = columns or {}
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise BadFile(file, None, "this is an old XLS workbook, or has a password. Save it as plain XLSX or CSV.")
    if is_zip(data):
        sheets = workbook_rows(file, data)
        fit = {name: _header(_sample(rows), columns)[0] for name, rows in sheets.items() if rows}
        best = [name for name in fit if fit[name] == max(fit.values())]
        if len(best) > 1 and fit[best[0]]:
            raise BadFile(file, None, f"sheets {' and '.join(map(quote, best))} could each be the table. Keep one.")
        return sheet_table(file, sheets[best[0]] if best else [], columns, required)
    text = decode(file, data)
    Limit.ROWS.hold(file, lines := lines_in(text), SPLIT)
    if declared := _SEPARATOR_LINE.match(text):
        text, separator = text[declared.end() :], declared[1]
    else:
        start = text[:200_000]
        separator = max(",;\t|", key=lambda each: _fit(_sample(text_rows(file, start, each, strict=False)), columns))
    Limit.CELLS.hold(file, lines + text.count(separator), SPLIT)
    if faults is None:
        return _table(file, list(text_rows(file, text, separator)), columns, required, _unguard)
    sample = _sample(text_rows(file, text[:200_000], separator, strict=False))
    header = _header(sample, columns)[1]
    lengths = [len(cells) for line, cells in sample if line > header[0] and _reach(cells) <= len(header[1])]
    usual = max(lengths, key=lengths.count, default=0)  # Some programs end every row with a separator.
    widths = {len(header[1]), max(usual, _reach(header[1]))}
    return _table(
        file, [header, *sound_rows(file, text, separator, header, widths, faults)], columns, required, _unguard
    )


def sheet_table(file: str, rows: list[Row], columns: Columns, required: Sequence[str] = ()) -> Table:
    width = max((len(cells) for _, cells in rows), default=0)
    Limit.CELLS.hold(file, width * len(rows), f"It has {len(rows):,} rows of {width:,} columns.")
    return _table(file, [(line, cells + ("",) * (width - len(cells))) for line, cells in rows], columns, required, tidy)


def _unguard(text: str) -> str:
    return tidy(text[1:] if _GUARDED.match(text) else text)


def _reach(cells: Sequence[str]) -> int:
    """How many cells a row has, up to its last filled one."""
    return next((count for count in range(len(cells), 0, -1) if tidy(cells[count - 1])), 0)


def _sample(rows: Iterable[Row]) -> list[Row]:
    return list(islice((row for row in rows if _reach(row[1])), _SAMPLE))


def _header(sample: list[Row], columns: Columns) -> tuple[int, Row]:
    """The row that names most known columns, and how many. Failing any, the first row as wide as the table."""
    if not sample:
        return 0, (0, ())
    known = {fold(alias): name for name, aliases in columns.items() for alias in (*aliases, name)}
    counts = [len({known.get(fold(cell[:80])) for cell in cells} - {None}) for _, cells in sample]
    if max(counts) > 1:
        return max(counts), sample[counts.index(max(counts))]
    # One known word proves little: a line of export details may start with "Title".
    usual = sorted(_reach(cells) for _, cells in sample)[len(sample) * 3 // 4]
    wide = [index for index, (_, cells) in enumerate(sample) if _reach(cells) >= usual]
    named = [index for index, count in enumerate(counts) if count]
    index = next((index for index in named if index in wide), (named or wide)[0])
    return counts[index], sample[index]


def _fit(sample: list[Row], columns: Columns) -> tuple[int, int, int]:
    """How well a separator splits a file: by known names, then rows that match the header, then fewest that do not."""
    known, (start, header) = _header(sample, columns)
    even = [_reach(cells) <= len(header) <= len(cells) for line, cells in sample if line >= start]
    return known, sum(even) if len(header) > 1 else 0, -even.count(False)


def _table(file: str, rows: list[Row], columns: Columns, required: Sequence[str], clean: Callable[[str], str]) -> Table:
    Limit.COLUMNS.hold(file, max((len(cells) for _, cells in rows), default=0))
    start, written = _header(_sample(rows), columns)[1]
    Limit.CELLS.hold(file, len(written) * len(rows), SPLIT)
    if not written:
        raise BadFile(file, None, "it is empty. A table needs a row of column names.")
    header = [clean(cell) for cell in written]
    names = _names(file, start, header, columns)
    if missing := [name for name in required if name not in names]:
        found = ", ".join(quote(cell) for cell in header[:12] if cell)
        raise BadFile(file, start, f"there is no {' or '.join(map(quote, missing))} column. The header has {found}.")

    body = _even(file, [row for row in rows if row[0] > start], header)
    grid = np.array([cells for _, cells in body], dtype=object).reshape(len(body), len(header))
    blank, echo = np.ones(len(body), dtype=bool), np.ones(len(body), dtype=bool)
    kept = {}
    for position, name in enumerate(names):
        codes, distinct = pd.factorize(grid[:, position])
        if len(longest := max(distinct, key=len, default="")) > Limit.CELL.most:
            Limit.CELL.hold(file, len(longest), line=next(line for line, cells in body if cells[position] == longest))
        texts = np.array([clean(text) for text in distinct], dtype=object)
        blank &= (texts == "")[codes]
        echo &= (texts == header[position])[codes]  # Files joined end to end repeat the header.
        if header[position] or texts.any():
            kept[name] = pd.array(texts, dtype="str").take(codes)
    frame = pd.DataFrame(kept, index=pd.Index([line for line, _ in body], dtype="int64"))[~(blank | echo)]
    if len(frame) and fold(first := next(filter(None, frame.iloc[-1]))) in {"total", "totals", "grandtotal", "sum"}:
        raise BadFile(file, int(frame.index[-1]), f"the last row ({quote(first)}) holds totals, not data. Remove it.")
    return Table(file, frame)


def _names(file: str, line: int, header: list[str], columns: Columns) -> list[str]:
    folded = [fold(cell) for cell in header]
    known: dict[int, str] = {}
    for name, aliases in columns.items():
        if alias := next((alias for alias in map(fold, (name, *aliases)) if alias in folded), None):
            first, *others = (position for position, each in enumerate(folded) if each == alias)
            if others:
                cause = f"columns {first + 1} and {others[0] + 1} are both named {quote(header[first])}. Keep one."
                raise BadFile(file, line, cause)
            known.setdefault(first, name)
    names = []
    seen: Counter[str] = Counter()
    for position, cell in enumerate(header):
        name = known.get(position) or cell or f"column {position + 1}"
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return names


def _even(file: str, body: list[Row], header: list[str]) -> list[Row]:
    """The rows at the header's width. A row of another length has had its cells shifted, unless all rows are so."""
    width = len(header)
    if all(len(cells) == width for _, cells in body):
        return body
    body = [row for row in body if _reach(row[1])]
    lengths = Counter(len(cells) for _, cells in body)
    usual, named = max(lengths, key=lengths.__getitem__, default=width), _reach(header)
    for line, cells in body:
        if len(cells) != width and (len(cells) != usual or len(cells) < named or _reach(cells) > width):
            fix = "Put quotes round text that holds the separator" if len(cells) > width else "Add the missing ones"
            count = f"{len(cells)} {'cell' if len(cells) == 1 else 'cells'}"
            raise BadFile(file, line, f"this row has {count} but the header has {width}. {fix}, or remove the row.")
    return [(line, cells if len(cells) == width else (cells + ("",) * width)[:width]) for line, cells in body]
