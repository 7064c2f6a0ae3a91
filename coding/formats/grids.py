"""A file's bytes as rows of text, each with the line on which it starts. Nothing here knows of headers."""

import csv
import io
import math
import warnings
import zipfile
from collections.abc import Iterator
from datetime import datetime, time

from charset_normalizer import from_bytes

from coding.errors import BadFile

Row = tuple[int, tuple[str, ...]]  # Not a list: the garbage collector would rescan each, and triple the time.

MAX_BYTES = 300_000_000  # Once unpacked. Ten times a corpus of 600,000 scores.

# The usual ones. Left to choose among all it knows, the library reads short Western text as Baltic or Urdu.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "gb18030"]

csv.field_size_limit(MAX_BYTES)


def decode(file: str, data: bytes) -> str:
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    # The library's own ranking puts sound UTF-8 with an emoji in it below Cyrillic.
    match = min(matches, key=lambda each: (each.encoding != "utf_8", each), default=None)
    if match is None:
        raise BadFile(file, None, "this is not a text file. Save it as CSV (UTF-8) or XLSX.")
    return str(match)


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


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def open_zip(file: str, data: bytes) -> zipfile.ZipFile:
    """An archive that is safe to unpack: `zipfile` never reads more of a member than its stated size."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise BadFile(file, None, "the file is damaged or incomplete. Save or download it again.") from None
    if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
        raise BadFile(file, None, f"it unpacks to more than {MAX_BYTES // 10**6} MB. Leave out all but the tables.")
    return archive


def workbook_rows(file: str, data: bytes) -> dict[str, list[Row]]:
    """The filled rows of each visible worksheet, as the values that the spreadsheet last showed."""
    import openpyxl  # A quarter of a second, which those who bring CSV need not wait.
    from openpyxl.utils.escape import unescape

    open_zip(file, data)
    sheets = {}
    try:
        with warnings.catch_warnings(action="ignore"):  # They concern styles and extensions, which are not read.
            for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
                if sheet.sheet_state == "visible":
                    sheet.reset_dimensions()  # type: ignore[attr-defined]  # Some programs state a wrong size.
                    sheets[sheet.title] = [
                        (line, tuple(unescape(value) if isinstance(value, str) else _text(value) for value in values))
                        for line, values in enumerate(sheet.iter_rows(values_only=True), 1)
                        if values.count(None) < len(values)
                    ]
    except Exception as error:  # openpyxl has no error of its own: a bad file raises whatever its parsers do.
        raise BadFile(file, None, "this is not a readable XLSX workbook. Save it as XLSX or CSV.") from error
    return sheets


def _text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, float):
        return f"{value:.15g}"  # A spreadsheet shows 15 digits; any beyond are noise from binary fractions.
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return str(value)
