"""EndNote XML. Each record is parsed alone, so a broken one costs no other and no DTD is ever read."""

import re
from collections.abc import Iterator
from itertools import pairwise
from xml.etree import ElementTree
from xml.parsers.expat import ErrorString

from coding.formats.references.reference import Entry, Rejected, reference

RECORD = re.compile(r"<record[\s>]")
_ILLEGAL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f]")  # EndNote writes them, though XML forbids it.
_PATHS = {
    "title": ("titles/title",),
    "authors": ("contributors/authors/author",),
    "year": ("dates/year", "dates/pub-dates/date"),
    "venue": ("titles/secondary-title", "periodical/full-title"),
    "volume": ("volume",),
    "issue": ("number", "issue"),
    "pages": ("pages",),
    "doi": ("electronic-resource-num",),
    "url": ("urls/related-urls/url", "urls/web-urls/url"),
    "abstract": ("abstract",),
    "keywords": ("keywords/keyword",),
    "notes": ("notes", "research-notes"),
}


def read_endnote(text: str) -> Iterator[Entry]:
    line, counted = 1, 0
    for start, end in pairwise([*(match.start() for match in RECORD.finditer(text)), len(text)]):
        line, counted = line + text.count("\n", counted, start), start
        try:
            record = ElementTree.fromstring(_ILLEGAL.sub(" ", "".join(text[start:end].partition("</record>")[:2])))
        except ElementTree.ParseError as error:
            where = line + error.position[0] - 1
            yield Rejected(line, f"This record is not valid XML at line {where}: {ErrorString(error.code)}.")
            continue
        fields = {
            name: ["".join(element.itertext()) for path in paths for element in record.findall(path)]
            for name, paths in _PATHS.items()
        }
        yield reference(line, fields | {"kind": [each.get("name", "") for each in record.findall("ref-type")]})
