"""Which paper a PDF is. A file on the wrong paper would be coded as that paper, so doubt gives only a suggestion."""

import re
from collections.abc import Sequence
from pathlib import PurePath
from typing import NamedTuple

from rapidfuzz import fuzz, process

from coding.formats.cells import fold, fold_name

_DOI = re.compile(r"10\.\d{4,9}/\S+")
_ARXIV = re.compile(r"(?<!\d)(\d{4}\.\d{4,5})(?!\d)")
_ARXIV_STAMP = re.compile(r"arXiv:(\d{4}\.\d{4,5})v\d+ +\[")
_SUPPLEMENT = re.compile(r"supplement(?!ing|ation)|supporting information|appendi[xc]", re.I)
_SUPPLEMENT_NAME = re.compile(
    r"(?<![a-z])(?:supp(?!ly|ort|r|l?ie|lement(?:ing|ation))|appendi[xc]|(?:(?:mo)?esm|mmc)(?![a-z])|si[\W\d_]*\.pdf)",
    re.I,
)
_SHORTEST_TITLE = 12


class Known(NamedTuple):
    id: int
    key: str
    title: str
    doi: str
    arxiv_id: str
    url: str


class Match(NamedTuple):
    paper: int | None
    by: str  # Empty where the paper is only a suggestion.


def identify(papers: Sequence[Known], file_name: str, title: str, opening: list[str]) -> Match:
    """`title` is the file's own, from its metadata, and `opening` is its first page, line by line.

    A paper that has several titles or ids is listed once for each.
    """
    name, page = PurePath(file_name).stem, " ".join(opening)
    # A title takes up whole lines, which tells it from a mention and from the start of a longer title.
    heads = [fold(line) for line in opening[:40]]
    runs = {"".join(heads[start : start + count]) for start in range(len(heads)) for count in range(1, 6)}
    titles = {text for text in runs | {fold(title), fold(name)} if len(text) >= _SHORTEST_TITLE}
    folded = {paper: fold(paper.title) for paper in papers}
    arxiv_ids = {*_ARXIV.findall(name), *_ARXIV_STAMP.findall(page)}
    dois = {fold(doi) for doi in _DOI.findall(page)}
    name_key, name_folded, page_folded = fold_name(name), fold(name), fold(page)

    def has_doi(paper: Known) -> bool:
        doi = fold(paper.doi[max(paper.doi.find("10."), 0) :])
        # A first page also cites other papers by DOI, so something like the title must be there too.
        return bool(doi) and (
            doi == name_folded or (doi in dois and fuzz.partial_ratio(folded[paper], page_folded[:600]) >= 75)
        )

    titled = {paper: text for paper, text in folded.items() if text in titles}
    found = {
        "DOI": {paper.id for paper in papers if paper.doi and has_doi(paper)},
        "arXiv id": {paper.id for paper in papers if arxiv_ids and arxiv_ids & _arxiv_ids(paper)},
        "title": {paper.id for paper, text in titled.items() if not any(text in it != text for it in titled.values())},
        # Files are often numbered 1, 2, 3 with no thought of keys.
        "key": {paper.id for paper in papers if not name_key.isdigit() and fold_name(paper.key) == name_key},
    }
    found = {by: ids for by, ids in found.items() if ids}
    if not found:
        long_enough = {paper: text for paper, text in folded.items() if len(text) >= _SHORTEST_TITLE}
        near = process.extractOne(page_folded[:300], long_enough, scorer=fuzz.partial_ratio, score_cutoff=80)
        return Match(near[2].id if near else None, "")
    by, ids = next(iter(found.items()))
    agreed = set.intersection(*found.values())
    return Match(agreed.pop(), by) if len(agreed) == 1 else Match(min(ids), "")


def _arxiv_ids(paper: Known) -> set[str]:
    links = [text for text in (paper.doi, paper.url) if "arxiv" in text.lower()]
    return set(_ARXIV.findall(" ".join([paper.arxiv_id, *links])))


def is_supplement(file_name: str, opening: list[str]) -> bool:
    return bool(_SUPPLEMENT_NAME.search(file_name)) or any(map(_SUPPLEMENT.match, opening[:4]))
