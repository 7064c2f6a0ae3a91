"""A file's bytes as rows of text, each with the line on which it starts. Nothing here knows of headers."""

import csv
import io
import json
import re
import warnings
import zipfile
import zlib
from bisect import bisect
from collections.abc import Iterator
from copy import copy
from datetime import datetime, time
from typing import Any

from coding.errors import BadFile
from coding.limits import Limit

Row = tuple[int, tuple[str, ...]]  # Not a list: the garbage collector would rescan each, and triple the time.

SPLIT = "Split it into smaller files."

_MERGED_DOWN = re.compile(rb'mergeCell ref="([A-Z]+)([0-9]+):\1([0-9]+)"')
_UNCALCULATED = re.compile(rb'<c r="([A-Z]+)([0-9]+)"(?: s="[0-9]+")?><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')

csv.field_size_limit(Limit.UNPACKED.most)


def decode(file: str, data: bytes) -> str:
    """UTF-8, or the UTF-16 or UTF-32 that a file's first bytes declare. No other encoding can be known for sure."""
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        cause = (
            "this is not a text file in UTF-8, and in an older encoding one byte can stand for different letters. "
            'Save it again as UTF-8, which Excel calls "CSV UTF-8".'
        )
        raise BadFile(file, lines_in(error.object[: error.start].decode(error.encoding)), cause) from None


def lines_in(text: str) -> int:
    return max(text.count("\n"), text.count("\r")) + 1


def text_rows(file: str, text: str, separator: str, *, strict: bool = True) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for cells in reader:
            yield line, tuple(cells)
            line = reader.line_num + 1
    except csv.Error:
        cause = 'a quotation mark opens a cell and does not end it. Put the cell in quotes and double any inside ("").'
        raise BadFile(file, line, cause) from None


def sound_rows(
    file: str, text: str, separator: str, header: Row, widths: set[int], faults: list[BadFile]
) -> Iterator[Row]:
    """The rows under the header, at its width. One that has none of `widths` goes to `faults`, and costs no other."""
    lines = io.StringIO(text, newline="").readlines()
    width = len(header[1])

    def parse(at: int, stop: int) -> tuple[list[str] | None, int]:
        source = map(lines.__getitem__, range(at, stop))
        reader = csv.reader(source, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            return next(reader), at + reader.line_num
        except csv.Error:
            return None, at + reader.line_num

    def fits(cells: list[str] | None) -> bool:
        return cells is not None and len(cells) in widths and not "".join(cells[width:]).strip()

    at = parse(header[0] - 1, len(lines))[1] if width else len(lines)
    while at < len(lines):
        cells, end = parse(at, len(lines))
        # Web of Science quotes nothing, so a title may open with a quotation mark.
        if not fits(cells) and separator == "\t" and fits(bare := lines[at].rstrip("\r\n").split(separator)):
            cells, end = bare, at + 1
        if cells and fits(cells):
            yield at + 1, tuple((cells + [""] * width)[:width])
        elif cells is None or "".join(cells).strip():
            if cells is None:
                cause = "a quotation mark opens a cell and does not end it."
            else:
                cause = (
                    f"this row has {len(cells)} {'cell' if len(cells) == 1 else 'cells'} but the header has {width}."
                )
            faults.append(BadFile(file, at + 1, cause))
            # An open quotation mark swallows the rows after it.
            end = next((line for line in range(at + 1, end) if fits(parse(line, len(lines))[0])), end)
        at = end


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def open_zip(file: str, data: bytes) -> zipfile.ZipFile:
    """An archive that is safe to unpack."""
    advice = "Leave out all but the tables."
    Limit.MEMBERS.hold(file, data.count(b"PK\x01\x02"), advice)  # Each entry of the directory starts so.
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise BadFile(file, None, "the file is damaged or incomplete. Save or download it again.") from None
    Limit.UNPACKED.hold(file, sum(member.file_size for member in archive.infolist()), advice)
    for member in archive.infolist():
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise BadFile(file, None, "it is not packed by Deflate, the usual method. Unpack it and give the tables.")
        if not _is_as_stated(archive, member):
            raise BadFile(file, None, "the zip is damaged or has a password. Unpack it and give the tables.")
    return archive


def _is_as_stated(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bool:
    """Asked for a whole member, `zipfile` unpacks up to a gigabyte before it looks at the stated size."""
    longer = copy(member)
    longer.file_size += 1
    try:
        with archive.open(longer) as content:
            return sum(map(len, iter(lambda: content.read(2**20), b""))) == member.file_size
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError, ValueError):
        return False


def workbook_rows(file: str, data: bytes) -> dict[str, list[Row]]:
    """The filled rows of each visible worksheet, as the spreadsheet last showed them."""
    import openpyxl  # A quarter of a second, which those who bring CSV need not wait.

    archive = open_zip(file, data)
    try:
        with warnings.catch_warnings(action="ignore"):  # They concern styles and extensions, which are not read.
            sheets: list[Any] = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets
            shown, tally = (
                {each._worksheet_path: each for each in sheets if each.sheet_state == "visible"},
                _Tally(file),
            )
            return {
                sheet.title: _sheet_rows(f"{file}, sheet {sheet.title}", sheet, archive.read(path), tally)
                for path, sheet in shown.items()
            }
    except BadFile:
        raise
    except Exception as error:  # openpyxl has no error of its own: a bad file raises whatever its parsers do.
        raise BadFile(file, None, "this is not a readable XLSX workbook. Save it as XLSX or CSV.") from error


class _Tally:
    """A workbook's rows and cells. A few bytes can place a cell after any number of empty ones, which count too."""

    def __init__(self, file: str) -> None:
        self.file, self.rows, self.cells = file, 0, 0

    def add(self, rows: int, cells: int) -> None:
        self.rows += rows
        self.cells += cells
        Limit.ROWS.hold(self.file, self.rows, SPLIT)
        Limit.CELLS.hold(self.file, self.cells, SPLIT)


def _sheet_rows(file: str, sheet: Any, xml: bytes, tally: _Tally) -> list[Row]:
    """openpyxl's streaming reader gives a blank for merged cells and for formulas with no result, hence the XML."""
    from openpyxl.utils import column_index_from_string
    from openpyxl.utils.escape import unescape

    Limit.ROWS.hold(file, xml.count(b"<row"), SPLIT)
    if formula := _UNCALCULATED.search(xml):
        cause = (
            f"the formula in column {formula[1].decode()} has no result. Open the file in a spreadsheet and save it."
        )
        raise BadFile(file, int(formula[2]), cause)
    sheet.reset_dimensions()  # Some programs state a wrong size.
    rows = {}
    for line, values in enumerate(sheet.iter_rows(values_only=True), 1):
        tally.add(1, len(values))
        if values.count(None) < len(values):
            rows[line] = tuple(unescape(value) if isinstance(value, str) else _text(value) for value in values)
    lines = list(rows)
    for letters, top, bottom in _MERGED_DOWN.findall(xml):
        column = column_index_from_string(letters.decode()) - 1
        if value := rows.get(int(top), ())[column : column + 1]:
            for line in lines[bisect(lines, int(top)) : bisect(lines, int(bottom))]:
                tally.add(0, max(1, column - len(rows[line])))
                rows[line] = (rows[line] + ("",) * column)[:column] + value + rows[line][column + 1 :]
    return list(rows.items())


def _text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, float):
        return f"{value:.15g}"  # A spreadsheet shows 15 digits; any beyond are noise from binary fractions.
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return str(value)
