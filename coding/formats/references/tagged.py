"""Formats with a tag at the start of each line: RIS, PubMed, Web of Science and EndNote's own."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain

from coding.formats.references.reference import Entry, Rejected, pick, reference

Tags = dict[str, list[str]]


@dataclass(frozen=True)
class Dialect:
    line: re.Pattern[str]  # Captures a tag and its value.
    opener: str
    closer: str | None
    titles: tuple[str, ...]
    years: tuple[str, ...]
    lists: tuple[str, ...]  # Under these, a line without a tag is another value, not more of the last.
    fields: Callable[[Tags], Mapping[str, list[str]]]

    def read(self, text: str) -> Iterator[Entry]:
        for line, tags, closed in self._records(text):
            if self._doubled(tags):
                yield Rejected(line, "Two records run together here. Put back the lines that end and start them.")
            elif not closed:
                yield Rejected(line, f"The file ends before this record's {self.closer} line. Export it again.")
            else:
                yield reference(line, self.fields(tags))

    def _begun(self, tags: Tags) -> bool:
        """Some programs put an id before the opening tag, which then opens nothing new."""
        return any(tag in tags for tag in (self.opener, *self.titles))

    def _doubled(self, tags: Tags) -> bool:
        """A title alone may be repeated, for its translation."""
        return all(any(len(tags.get(tag, ())) > 1 for tag in each) for each in (self.titles, self.years))

    def _records(self, text: str) -> Iterator[tuple[int, Tags, bool]]:
        tags: Tags = {}
        start, tag = 0, ""
        for number, line in enumerate(_lines(text), 1):
            if not (match := self.line.match(line)):
                if (more := line.strip()) and tags:
                    if tag in self.lists:
                        tags[tag].append(more)
                    else:
                        tags[tag][-1] += f" {more}"
                continue
            tag = match[1].upper()
            if tag in ("FN", "VR", "EF") and not tags:  # Web of Science's lines around a file.
                continue
            if tags and (tag == self.closer or (tag == self.opener and self._begun(tags))):
                yield start, tags, True
                tags = {}
            if tag != self.closer:
                start = start if tags else number
                tags.setdefault(tag, []).append((match[2] or "").strip())
        if tags:
            # A last line that is whole is taken for a forgotten closing tag, and half a line for a cut download.
            yield start, tags, not self.closer or text.endswith("\n")


def _lines(text: str) -> Iterator[str]:
    """A megabyte at a time, since a list of all of them would double a large file's memory."""
    at = 0
    while (end := text.find("\n", at + 2**20)) >= 0:
        yield from text[at:end].split("\n")
        at = end + 1
    yield from text[at:].split("\n")


_RIS = {
    "title": ("TI", "T1", "CT", "BT", "TT", "ST"),
    "authors": ("AU", "A1"),
    "year": ("PY", "Y1", "DA", "YR"),
    "venue": ("T2", "JF", "JO", "BT", "JA", "J2", "J1"),
    "volume": ("VL",),
    "issue": ("IS",),
    "pages": ("SP",),
    "last_page": ("EP",),
    "article_number": ("C7",),
    "doi": ("DO", "DI", "DOI"),
    "url": ("UR", "L2", "L3", "LK", "M3", "L1"),
    "kind": ("TY",),
    "abstract": ("AB", "N2"),
    "keywords": ("KW",),
    "notes": ("N1", "RN", "AN", "M1"),
}
_PUBMED = {
    "title": ("TI", "BTI", "TT"),
    "authors": ("FAU", "AU", "CN"),
    "year": ("DP", "DEP"),
    "venue": ("JT", "TA", "BTI"),
    "volume": ("VI",),
    "issue": ("IP",),
    "pages": ("PG",),
    "pmid": ("PMID",),
    "kind": ("PT",),
    "abstract": ("AB", "OAB"),
    "keywords": ("OT", "MH"),
}
_WEB_OF_SCIENCE = {
    "title": ("TI",),
    "authors": ("AF", "AU", "CA", "GP"),
    "year": ("PY", "PD", "EA"),
    "venue": ("SO",),
    "volume": ("VL",),
    "issue": ("IS",),
    "pages": ("BP",),
    "last_page": ("EP",),
    "article_number": ("AR",),
    "doi": ("DI",),
    "arxiv_id": ("DI",),
    "pmid": ("PM",),
    "kind": ("DT",),
    "abstract": ("AB",),
    "keywords": ("DE", "ID"),
}
_ENDNOTE = {
    "title": ("T",),
    "authors": ("A",),
    "year": ("D", "8"),
    "venue": ("J", "B"),
    "volume": ("V",),
    "issue": ("N",),
    "pages": ("P",),
    "doi": ("R",),
    "url": ("U",),
    "kind": ("0",),
    "abstract": ("X",),
    "keywords": ("K",),
    "notes": ("Z",),
}


def _ris(tags: Tags) -> dict[str, list[str]]:
    fields = pick(tags, _RIS)
    if len(paragraphs := tags.get("AB", [])) > 1:
        fields["abstract"] = [" ".join(paragraphs)]
    fields["authors"] = [name for line in fields["authors"] for name in line.split(";")]
    if tags.get("TY") not in (["BOOK"], ["EDBOOK"]) and "BT" in tags and not any(map(tags.get, ("TI", "T1", "CT"))):
        fields["title"] = []  # For anything but a book, BT is the book that it appeared in.
    return fields


def _pubmed(tags: Tags) -> dict[str, list[str]]:
    ids = [*tags.get("LID", ()), *tags.get("AID", ())]
    return pick(tags, _PUBMED) | {
        "doi": [each for each in ids if each.endswith("[doi]")],
        "arxiv_id": ids,
        "url": [f"https://pubmed.ncbi.nlm.nih.gov/{each}/" for each in tags.get("PMID", ()) if each.isdecimal()],
    }


# Only these are tags without their two spaces, since a wrapped line may begin "US - China".
_RIS_TAG = "|".join(
    ["[A-Z][0-9]|TY|ER|AD|AV|CA|CN|CY|DB|DP|ED|ET|ID|LA|LB|NV|OP|PB|PM|RI|RP|SE|SN|ST|TA", *chain(*_RIS.values())]
)
_RIS_DASH = r"  -|\s{1,3}[-–](?!\S)|-(?!\S| (?:and|or|to)\b)|(?<=^ER)\s*$"  # Not "CT- and MRI-guided".
RIS = Dialect(
    line=re.compile(rf"\s*((?:[A-Za-z][A-Za-z0-9]|DOI)(?=  -)|{_RIS_TAG})(?:{_RIS_DASH})(.*)"),
    opener="TY",
    closer="ER",
    titles=("TI", "T1"),
    years=("PY", "Y1"),
    lists=("AU", "A1", "KW", "UR"),
    fields=_ris,
)
PUBMED = Dialect(
    line=re.compile(r"([A-Z]{2,4})\s{0,2}[-–](?:\s(.*)|$)"),
    opener="PMID",
    closer=None,
    titles=("TI",),
    years=("DP",),
    lists=(),
    fields=_pubmed,
)
WEB_OF_SCIENCE = Dialect(
    line=re.compile(r"(?:EF)?([A-Z][A-Z0-9])(?:\s(.*)|$)"),
    opener="PT",
    closer="ER",
    titles=("TI",),
    years=("PY",),
    lists=("AU", "AF", "CA", "GP", "CR"),
    fields=lambda tags: pick(tags, _WEB_OF_SCIENCE),
)
ENDNOTE = Dialect(
    line=re.compile(r"%(\S)(?: (.*)|$)"),
    opener="0",
    closer=None,
    titles=("T",),
    years=("D",),
    lists=("K", "U"),
    fields=lambda tags: pick(tags, _ENDNOTE),
)
