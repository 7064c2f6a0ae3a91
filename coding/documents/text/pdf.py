"""Reading a PDF into pages of text and passages. PDFium is not thread-safe, so only a worker process calls this."""

import re
from bisect import bisect_left
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c

from coding.documents.text.passages import Box, Line, PageText, into_passages
from coding.limits import Limit

# PDFium writes U+FFFE, and no line break, for a hyphen at the end of a line.
_LINE = re.compile(r"([^\s\ufffe](?:[^\r\n\ufffe]*[^\s\ufffe])?)(\ufffe?)")
_CONTROL = re.compile("[\x00-\x09\x0b\x0c\x0e-\x1f\uffff]")
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
# A scan can still carry a stamp or a page number as text.
_FEW_LETTERS = 150


class Encrypted(Exception):
    pass


class Broken(Exception):
    pass


class TooLong(Exception):
    def __init__(self, pages: int) -> None:
        self.pages = pages


class Pdf(NamedTuple):
    title: str
    opening: list[str]  # The first page's lines.
    pages: list[PageText]
    scanned: bool


def read_pdf(content: bytes) -> Pdf:
    try:
        with pdfium.PdfDocument(content) as document:
            if len(document) > Limit.PAGES.most:
                raise TooLong(len(document))
            lines, pictures = [], 0
            for page in document:
                lines.append(_Characters(page).lines())
                pictures += _is_picture(page, lines[-1])
            opening = [line.text for line in lines[0]]
            scanned = not any(lines) or pictures > 0.8 * len(lines)
            return Pdf(_title(document), opening, into_passages(lines), scanned)
    except pdfium.PdfiumError as error:
        locked = error.err_code in (pdfium_c.FPDF_ERR_PASSWORD, pdfium_c.FPDF_ERR_SECURITY)
        raise (Encrypted if locked else Broken) from error


def _title(document: pdfium.PdfDocument) -> str:
    try:
        return document.get_metadata_value("Title")
    except UnicodeDecodeError:
        return ""


def _is_picture(page: pdfium.PdfPage, lines: list[Line]) -> bool:
    few = sum(len(line.text) for line in lines) < _FEW_LETTERS
    return few and any(page.get_objects([pdfium_c.FPDF_PAGEOBJ_IMAGE]))


class _Characters:
    """A page's text, and where each character is drawn."""

    def __init__(self, page: pdfium.PdfPage) -> None:
        self.page = page.get_textpage()
        self.text = _CONTROL.sub(" ", self.page.get_text_range(errors="replace"))
        self.astral = [found.start() for found in _ASTRAL.finditer(self.text)]

    def lines(self) -> list[Line]:
        found = _LINE.finditer(self.text)
        return [Line(line[1], bool(line[2]), line.start(), self.box(*line.span()), self.box) for line in found]

    def box(self, start: int, end: int) -> Box:
        """Of a stretch of one line."""
        first, last = self._character(start), self._character(end - 1)
        return (*map(min, first[:2], last[:2]), *map(max, first[2:], last[2:]))  # type: ignore[return-value]

    def _character(self, offset: int) -> Box:
        # PDFium counts in UTF-16 units, and leaves some characters out of the text.
        index = pdfium_c.FPDFText_GetCharIndexFromTextIndex(self.page, offset + bisect_left(self.astral, offset))
        return self.page.get_charbox(max(index, 0), loose=True)
