"""Cutting pages into passages: sentences, each with its place on the page and the part of the paper that it is in."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator
from enum import StrEnum
from typing import NamedTuple

Box = tuple[float, float, float, float]  # Left, bottom, right, top, in points.

LONGEST = 500
SHORTEST = 45


class Part(StrEnum):
    BODY = "body"
    METHODS = "methods"
    COMMENTARY = "commentary"
    REFERENCES = "references"


class Line(NamedTuple):
    text: str
    hyphenated: bool
    offset: int
    box: Box
    box_of: Callable[[int, int], Box]  # Takes offsets on the same count as `offset`.


class Span(NamedTuple):
    start: int
    end: int
    boxes: list[list[float]]
    part: Part


class PageText(NamedTuple):
    text: str
    passages: list[Span]


_NUMBERED = r"(?:(?:\d{1,2}|[A-Z]|[IVX]+)\.? +)?"
_HEADINGS = {
    Part.REFERENCES: "references(?: and notes)?|bibliography|literature cited|works cited",
    Part.COMMENTARY: "(?:introduction|related works?|background|(?:general )?discussion|conclusions?|limitations?"
    "|future work|acknowledge?ments?)(?:(?:,| and| &) [a-z ,]{3,40})?",
    Part.METHODS: "(?:materials and )?method(?:s|ology)?|experiment(?:al)? (?:set-?up|design|settings?|framework)"
    "|(?:simulation )?set-?up|implementation(?: details)?",
    Part.BODY: "results|experiments|appendi(?:x|ces)|supplementary (?:materials?|information)",
}
_HEADING = re.compile("|".join(f"{_NUMBERED}(?=[A-Z])(?i:(?P<{part}>{words}))" for part, words in _HEADINGS.items()))
_OTHER_HEADING = re.compile(r"(?:\d{1,2}\.?|[IVX]+\.|Appendix [A-Z][.:]?) [A-Z][A-Za-z][^.,]{3,50}")
_REFERENCE_LINE = re.compile(r"\b(?:19|20)\d\d[a-z]?\b|(?:, [A-Z][^,]{1,25}){4}")
_REFERENCE_GAP = 8
# The digits are a superscript citation.
_SENTENCE_END = re.compile(r"""(?:[.!?]["”’')]*|(?<=[a-z]{3})\.\d[\d,–]*) (?=["“‘(]?[A-Z])""")
_ABBREVIATION = re.compile(r"(?:\b(?:al|e\.g|i\.e|cf|vs|Figs?|Eqs?|Sec|App|Tab|Dr|No|[A-Z]\.[A-Z])|[:.] \d|^\d)$")


def into_passages(pages: list[list[Line]]) -> list[PageText]:
    lines = [line for page in pages for line in page]
    compounds = set(re.findall(r"(?=\b(\w+-\w+))", " ".join(line.text for line in lines).lower()))
    running = _running_heads(pages)
    parts = iter(_parts(lines))
    return [_page(page, [next(parts) for _ in page], compounds, running) for page in pages]


def _without_numbers(line: Line) -> str:
    return re.sub(r"[\d\s]+", "", line.text)


def _running_heads(pages: list[list[Line]]) -> set[str]:
    edges = Counter(text for page in pages for text in set(map(_without_numbers, page[:3] + page[-3:])))
    return {text for text, count in edges.items() if count > max(2, len(pages) / 3)}


def _parts(lines: list[Line]) -> list[Part]:
    parts: list[Part] = []
    part, last_reference = Part.BODY, 0
    for place, line in enumerate(lines):
        if heading := _HEADING.fullmatch(line.text):
            part, last_reference = Part(str(heading.lastgroup)), place
        elif part == Part.REFERENCES:
            # What follows a bibliography has no usual heading, so it ends where the years and authors do.
            if _REFERENCE_LINE.search(line.text):
                last_reference = place
            elif place - last_reference > _REFERENCE_GAP:
                part = Part.BODY
                parts[last_reference + 1 :] = [part] * (place - last_reference - 1)
        elif _OTHER_HEADING.fullmatch(line.text):
            part = Part.BODY
        parts.append(part)
    return parts


def _joined(lines: list[Line], compounds: set[str]) -> tuple[str, list[int]]:
    """The page as one line of text, and where each of its lines starts in that."""
    text, starts = "", []
    for place, line in enumerate(lines):
        if place and lines[place - 1].hyphenated:
            before, after = re.split(r"\W", text[-40:])[-1], re.split(r"\W", line.text)[0]
            text += "" if after.islower() and f"{before}-{after}".lower() not in compounds else "-"
        elif place:
            text += " "
        starts.append(len(text))
        text += line.text
    return text, starts


def _starts_block(above: Line, line: Line) -> bool:
    left, bottom, right, top = line.box
    drop = above.box[1] - bottom
    if above.hyphenated or line.text[0].islower() or abs(drop) < (top - bottom) / 2:
        return False
    return above.box[2] - above.box[0] < 0.75 * (right - left) or drop > 1.7 * (top - bottom)


def _page(lines: list[Line], parts: list[Part], compounds: set[str], running: set[str]) -> PageText:
    text, starts = _joined(lines, compounds)
    heads = {n for n, line in enumerate(lines) if not 3 <= n < len(lines) - 3 and _without_numbers(line) in running}
    walls = {starts[n] for n in range(1, len(lines)) if n in heads or n - 1 in heads or parts[n] != parts[n - 1]}
    cuts = {starts[n] for n in range(1, len(lines)) if _starts_block(lines[n - 1], lines[n])}
    for stop in _SENTENCE_END.finditer(text):
        if not _ABBREVIATION.search(text, max(0, stop.start() - 5), stop.start()):
            cuts.add(stop.end())
    passages = []
    for start, end in _spans(text, sorted(cuts | walls | {0, len(text)}), walls, starts):
        first, last = bisect_right(starts, start) - 1, bisect_right(starts, end - 1)
        if first not in heads:
            boxes = [_box(lines[n], start - starts[n], end - starts[n]) for n in range(first, last)]
            passages.append(Span(start, end, boxes, parts[first]))
    return PageText(text, passages)


def _spans(text: str, cuts: list[int], walls: set[int], line_starts: list[int]) -> Iterator[tuple[int, int]]:
    """A heading joins the sentence after it, and a table or listing with no sentences is cut between lines."""
    start = 0
    for end in cuts[1:]:
        piece = text[start:end].rstrip()
        sentence = piece.endswith((".", "?", "!")) and piece.count(" ") >= 3
        if len(piece) < SHORTEST and not sentence and end not in walls and end < len(text):
            continue
        while end - start > LONGEST:
            middle = line_starts[bisect_right(line_starts, start + LONGEST * 2 // 3) - 1]
            if middle <= start:
                break
            yield start, start + len(text[start:middle].rstrip())
            start = middle
        yield start, start + len(text[start:end].rstrip())
        start = end


def _box(line: Line, start: int, end: int) -> list[float]:
    whole = start <= 0 and end >= len(line.text)
    start, end = min(max(start, 0), len(line.text) - 1), min(end, len(line.text))
    return [round(edge, 1) for edge in (line.box if whole else line.box_of(line.offset + start, line.offset + end))]


def locate(page_text: str, words: str, near: int) -> int | None:
    """Where these words start on the page, taking the occurrence nearest to `near`.

    A browser's copy of the text differs in its spaces and hyphens, so those are not compared.
    """
    places = [place for place, letter in enumerate(page_text) if not _skipped(letter)]
    page = "".join(page_text[place] for place in places)
    wanted = "".join(letter for letter in words[:200] if not _skipped(letter))
    found = [places[match.start()] for match in re.finditer(f"(?={re.escape(wanted)})", page)] if wanted else []
    return min(found, key=lambda place: abs(place - near), default=None)


def _skipped(letter: str) -> bool:
    return letter.isspace() or letter in "-\u00ad\u2010"
