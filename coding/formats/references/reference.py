"""A bibliographic record, and the one place where any format's raw fields become one."""

import html
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import unquote

from coding.formats import cells
from coding.formats.references.names import tidy_name
from coding.formats.references.votes import Vote, votes_in_notes

Fields = Mapping[str, Sequence[str]]  # Each field's candidates, likeliest first.

_DOI = re.compile(r"(?<![0-9])10\.[0-9]{4,9}(?:\.[0-9]+)*/[^\s\"]+")
_DOI_LINK = re.compile(r"doi[.-]org[\w.:-]*/|^doi:|^10\.|/doi/(?:abs/|full/|pdf/)?10\.", re.IGNORECASE)
_ID = r"([0-9]{2}(?:0[1-9]|1[0-2])\.[0-9]{4,5}|[a-z-]+(?:\.[a-z]{2})?/[0-9]{7})(?:v[0-9]+)?(?![0-9])"
_ARXIV = re.compile(rf"(?:arxiv(?:\.org/(?:abs|pdf|html)/|[:.\s]\s*)|^abs/){_ID}", re.IGNORECASE)
_BARE_ARXIV = re.compile(rf"^{_ID}", re.IGNORECASE)
_MARKUP = re.compile(r"<(i|em|sub|sup|inf|scp|italic|span|jats:\w+)(?: [^<>]*)?>([^<]*)</\1>", re.IGNORECASE)
_ENTITY = re.compile(r"&(?:[a-zA-Z]{2,8}|#[0-9]{2,6}|#x[0-9a-fA-F]{2,5});")
_YEAR = re.compile(r"(?<![0-9])(?:1[5-9]|20)[0-9]{2}(?=(?:[01][0-9][0-3][0-9])?(?![0-9]))")
_FILLERS = {"[no abstract available]", "[no author name available]", "[no title available]", "[anonymous]", "anonymous"}


@dataclass(slots=True)
class Reference:
    title: str
    authors: list[str] = field(default_factory=list)
    year: int | None = None
    venue: str = ""
    volume: str = ""
    issue: str = ""
    pages: str = ""
    doi: str = ""
    arxiv_id: str = ""
    pmid: str = ""
    url: str = ""
    kind: str = ""
    abstract: str = ""
    keywords: list[str] = field(default_factory=list)
    extra: dict[str, str] = field(default_factory=dict)
    votes: list[Vote] = field(default_factory=list)
    line: int = 0


class Rejected(NamedTuple):
    line: int
    reason: str


Entry = Reference | Rejected


def pick(tags: Fields, meanings: Mapping[str, Sequence[str]]) -> dict[str, list[str]]:
    """A format's tags under our field names. Authors come from one tag alone, as formats name them twice."""
    fields = {name: [value for tag in names for value in tags.get(tag, ())] for name, names in meanings.items()}
    fields["authors"] = next((list(tags[tag]) for tag in meanings["authors"] if any(tags.get(tag, ()))), [])
    return fields


def reference(line: int, fields: Fields) -> Entry:
    def every(name: str) -> list[str]:
        return [text for value in fields.get(name, ()) if (text := _plain(value))]

    def first(name: str) -> str:
        return next(filter(None, map(_plain, fields.get(name, ()))), "")

    authors = [name for name in map(tidy_name, every("authors")) if name]
    links, dates, notes = every("url"), every("year"), every("notes")
    noted = (note for note in notes if note[:4].lower() == "doi:")
    doi = find_doi([*every("doi"), *(link for link in links if _DOI_LINK.search(link)), *noted])
    if not (title := first("title")):
        known = ", ".join(filter(None, [*authors[:1], *dates[:1], doi]))[:120]
        return Rejected(line, f"This record has no title{f' ({known})' if known else ''}.")
    venue, volume, pages = first("venue"), first("volume"), first("pages")
    if pages and (last := first("last_page")) and not re.search("[-–]", pages):
        pages = f"{pages}-{last}"
    year = next(filter(None, map(_year, dates)), None)
    stated = next((match[1] for text in every("arxiv_id") if (match := _BARE_ARXIV.match(text))), "")
    # Notes can cite other papers, so only one that opens with the id counts.
    own_notes = [note[:40] for note in notes if note[:5].lower() == "arxiv"]
    keywords = (word.strip() for text in every("keywords") for word in text.split(";"))
    return Reference(
        title=title,
        authors=authors,
        year=year,
        venue=venue,
        volume=volume,
        issue=first("issue"),
        pages=re.sub(r"\s*[-–—]+\s*", "-", pages) or first("article_number"),
        doi=doi,
        arxiv_id=stated or find_arxiv_id([*every("arxiv_id"), doi, *links, venue, volume, pages, *own_notes]),
        pmid=next((text for text in every("pmid") if text.isdecimal()), ""),
        url=next((link.split()[0] for link in links if link.lower().startswith(("http://", "https://"))), ""),
        kind=first("kind"),
        abstract=first("abstract"),
        keywords=list(dict.fromkeys(filter(None, keywords))),
        extra={"Date as written": dates[0]} if dates and not year else {},
        votes=votes_in_notes(notes),
        line=line,
    )


def find_doi(texts: Sequence[str]) -> str:
    """The first DOI, without a resolver's address or a sentence's punctuation around it."""
    for text in texts:
        if "://" in text or ("/" not in text and "%" in text):
            text = re.sub(r"(/(full|abstract|e?pdf))?([?#].*)?$", "", unquote(text), count=1)
        if match := _DOI.search(text):
            doi = match[0].rstrip(".,;'}]")
            return doi[:-1] if doi.endswith(")") and doi.count(")") > doi.count("(") else doi
    return ""


def find_arxiv_id(texts: Sequence[str]) -> str:
    return next((match[1] for text in texts if text and (match := _ARXIV.search(text))), "")


def _year(text: str) -> int | None:
    try:
        return cells.year(text)
    except ValueError:  # A span such as "2019 Dec-2020 Jan" is cited by its start.
        return int(match[0]) if (match := _YEAR.search(text)) else None


def _plain(text: str) -> str:
    """On one line, without the HTML that publishers leave in, and blank if it only says that it is missing."""
    if "&" in text:
        text = _ENTITY.sub(lambda match: html.unescape(match[0]), text)
    if "</" in text:
        text = _MARKUP.sub(r"\2", text)
    if "  " in text or not text.isprintable():
        text = " ".join(text.split())
    text = cells.tidy(text)
    missing = len(text) < 30 and (text.lower() in _FILLERS or (len(text) < 5 and cells.is_missing(text)))
    return "" if missing else text
