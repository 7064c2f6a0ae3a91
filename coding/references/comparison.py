"""Two papers side by side, with the words that differ marked."""

import re
from typing import NamedTuple

from coding.formats.cells import fold
from coding.papers.models import Paper


class Row(NamedTuple):
    label: str
    cells: list[list[tuple[str, bool]]]  # For each paper its text in pieces, and whether the other lacks each.


def side_by_side(papers: list[Paper]) -> list[Row]:
    one, other = map(_facts, papers)
    return [
        Row(label, [_marked(one[label], other[label]), _marked(other[label], one[label])])
        for label in one
        if one[label] or other[label]
    ]


def _facts(paper: Paper) -> dict[str, str]:
    fields = paper.source_record.fields if hasattr(paper, "source_record") else {}
    place = (f"{label} {fields[name]}" for name, label in _PLACE.items() if name in fields)
    return {
        "Title": paper.title,
        "Authors": paper.authors,
        "Year": str(paper.year or ""),
        "Venue": paper.venue,
        "Place": ", ".join(place),
        "DOI": paper.doi,
        "arXiv id": paper.arxiv_id,
        "Abstract": paper.abstract,
    }


_PLACE = {"volume": "vol.", "issue": "no.", "pages": "pp."}


def _marked(text: str, other: str) -> list[tuple[str, bool]]:
    others = set(map(fold, other.split())) | {""}
    return [(piece, bool(other) and fold(piece) not in others) for piece in re.split(r"(\s+)", text) if piece]
