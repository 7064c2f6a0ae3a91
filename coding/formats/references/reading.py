"""Any bibliographic file as references. Its content decides the format, since most arrive named .txt."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice

from coding.errors import BadFile
from coding.formats.grids import SPLIT, decode, is_zip, lines_in
from coding.formats.references import bibtex, csl, endnote, tagged
from coding.formats.references.reference import Entry, Reference, Rejected
from coding.limits import Limit

FORMATS = "RIS, BibTeX, PubMed, Web of Science, EndNote, CSL-JSON, CSV or XLSX"
_EMPTY = f"it holds no records. Export the search as {FORMATS}."

_READERS: list[tuple[str, str, Callable[[str], Iterable[Entry]]]] = [
    ("CSL-JSON", r'\A(\s*(```|//).*\n)*\s*(\[\s*[{\]]|\{\s*")', csl.read_csl),
    ("EndNote XML", r"(?s)\A\s*<.*?<records[\s>]", endnote.read_endnote),
    ("RIS", r"(?i)^[ \t]*TY\s{0,3}[-–]\s|^[ \t]*(TY|ER)\s{1,3}[-–]", tagged.RIS.read),
    ("PubMed", r"^PMID ?- ", tagged.PUBMED.read),
    ("Web of Science", r"^(FN (Clarivate|Thomson|ISI)|PT [A-Z] *$)", tagged.WEB_OF_SCIENCE.read),
    ("EndNote", r"^%0 [A-Z]", tagged.ENDNOTE.read),
    ("BibTeX", r"^[ \t]*@[ \t]*[A-Za-z]+\s*[{(]", bibtex.read_bibtex),
]
# One format's reader would pass over another's records as stray text.
_OPENINGS = {
    "RIS": re.compile(r"\nTY  - (?=[A-Z]+ *\n)"),
    "PubMed": re.compile(r"\nPMID- (?=[0-9]+ *\nOWN )"),
    "BibTeX": re.compile(r"\n\n@(?=[A-Za-z]+\{[^\s,]+,\n)"),
}
# How a record usually starts. Counting these refuses too many at once, where reading them would take a minute.
_STARTS = {
    "RIS": "\nTY  - ",
    "PubMed": "\nPMID- ",
    "Web of Science": "\nPT ",
    "EndNote": "\n%0 ",
    "EndNote XML": "<record>",
    "BibTeX": "\n@",
}


@dataclass(frozen=True)
class Reading:
    """Each record of the file is in `references` or in `rejected`."""

    file: str
    format: str
    references: list[Reference]
    rejected: list[Rejected]
    notes: list[str]

    @property
    def in_file(self) -> int:
        return len(self.references) + len(self.rejected)


def read_references(file: str, data: bytes) -> Reading:
    notes: list[str] = []
    name, unread = _entries(file, data, notes)
    if not (entries := list(islice(unread, Limit.RECORDS.most + 1))):
        raise BadFile(file, None, _EMPTY)
    Limit.RECORDS.hold(file, len(entries), SPLIT)
    references = [entry for entry in entries if isinstance(entry, Reference)]
    return Reading(file, name, references, sorted(entry for entry in entries if isinstance(entry, Rejected)), notes)


def require_a_reference(file: str, data: bytes) -> None:
    """Refuse a file that would add nothing, reading no further than its first sound record."""
    first = None
    for entry in islice(_entries(file, data, [])[1], Limit.RECORDS.most):
        if isinstance(entry, Reference):
            return
        first = first or entry
    raise BadFile(file, first and first.line, f"no record can be read. {first.reason}" if first else _EMPTY)


def _entries(file: str, data: bytes, notes: list[str]) -> tuple[str, Iterable[Entry]]:
    if data.startswith(b"%PDF"):
        raise BadFile(file, None, f"this is a PDF, not a list of references. Export the search as {FORMATS}.")
    table = "a table", _table(file, data, notes)
    if is_zip(data) or data.startswith(b"\xd0\xcf\x11\xe0"):
        return table
    text = decode(file, data)
    Limit.LINES.hold(file, lines_in(text), SPLIT)
    for old, new in (("\ufeff", ""), ("\r\n", "\n"), ("\r", "\n")):  # Joined files have a byte-order mark at each join.
        text = text.replace(old, new)
    head = text[:200_000]
    signs = [(sign.start(), index) for index, each in enumerate(_READERS) if (sign := re.search(each[1], head, re.M))]
    if head.lstrip().startswith("<") and not signs:
        raise BadFile(file, None, f"this is a web page, or XML that is not EndNote's. Export the search as {FORMATS}.")
    if not signs or _in_a_cell(head[: min(signs)[0]]):
        return table
    name, _, read = _READERS[min(signs)[1]]
    if name in _STARTS:
        Limit.RECORDS.hold(file, text.count(_STARTS[name]), SPLIT)
    for other, opening in _OPENINGS.items():
        if other != name and (sign := opening.search(text)):
            line = text.count("\n", 0, sign.end()) + 1
            raise BadFile(file, line, f"{other} records follow {name} ones. Give each format its own file.")
    return name, read(text)


def _table(file: str, data: bytes, notes: list[str]) -> Iterable[Entry]:
    from coding.formats.references.table import read_reference_table  # It loads pandas, which no other format needs.

    yield from read_reference_table(file, data, notes)


def _in_a_cell(before: str) -> bool:
    """A table may hold whole BibTeX entries in a column."""
    return before.count('"') % 2 == 1 and bool(re.search(r'(?i)(^|[,;\t])"?title"?[,;\t]', before.partition("\n")[0]))
