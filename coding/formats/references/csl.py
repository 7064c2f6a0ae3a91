"""CSL-JSON, as Zotero, Pandoc and Crossref write it."""

import json
import re
from collections.abc import Iterator
from typing import Any

from coding.formats.references.reference import Entry, Rejected, pick, reference

_WRAPPER = re.compile(r'\s*\{.{0,2000}?"(?:items|references|data)"\s*:\s*(?=\[)', re.DOTALL)
_BETWEEN = re.compile(r"(?:[\s,\[]|(?:```|//).*)*")
_MEANINGS = {
    "title": ("title",),
    "authors": ("author", "authors"),
    "year": ("issued", "published", "year"),
    "venue": ("container-title", "event-title", "event", "journalabbreviation", "venue"),
    "volume": ("volume",),
    "issue": ("issue",),
    "pages": ("page",),
    "doi": ("doi",),
    "arxiv_id": ("number",),
    "pmid": ("pmid",),
    "url": ("url",),
    "kind": ("type",),
    "abstract": ("abstract",),
    "keywords": ("keyword",),
    "notes": ("note",),
}


def read_csl(text: str) -> Iterator[Entry]:
    """Items are decoded one by one, to know their lines and to carry on after a broken one."""
    decoder = json.JSONDecoder(strict=False)
    at = wrapper.end() if (wrapper := _WRAPPER.match(text)) else 0
    line, counted = 1, 0
    while (gap := _BETWEEN.match(text, at)) and (at := gap.end()) < len(text):
        if text[at] == "]":
            if wrapper:
                return
            at += 1  # Files joined end to end.
            continue
        line, counted = line + text.count("\n", counted, at), at
        try:
            item, at = decoder.raw_decode(text, at)
            yield _entry(line, item)
        except (ValueError, RecursionError) as error:
            where = f" at line {error.lineno}: {error.msg}" if isinstance(error, json.JSONDecodeError) else ""
            yield Rejected(line, f"This record is not valid JSON{where}.")
            at = _next_item(text, at)


def _next_item(text: str, at: int) -> int:
    """The next brace that is indented as this one is or, in a file without lines, that is followed by the same key."""
    before = text[text.rfind("\n", 0, at) + 1 : at]
    opening = re.escape(text[at : text.find(":", at) + 1])
    pattern = rf"(?<=,)\s*{opening}" if before.strip("[ \t") else rf"\n{before.replace('[', ' ?')}\{{"
    return match.start() if (match := re.compile(pattern).search(text, at + 1)) else len(text)


def _entry(line: int, item: object) -> Entry:
    if not isinstance(item, dict):
        return Rejected(line, "This is not a record: CSL-JSON is a list of objects.")
    tags = {name.lower(): list(map(_text, each if isinstance(each, list) else [each])) for name, each in item.items()}
    fields = pick(tags, _MEANINGS)
    return reference(line, fields | {"keywords": [words.replace(",", ";") for words in fields["keywords"]]})


def _text(value: Any) -> str:
    """A name, a date or a plain value."""
    if isinstance(value, list):
        return _text(value[0]) if value else ""
    if not isinstance(value, dict):
        return "" if value is None else str(value).encode(errors="replace").decode()  # JSON allows lone surrogates.
    family = " ".join(filter(None, (_text(value.get(key)) for key in ("non-dropping-particle", "family"))))
    given = " ".join(filter(None, (_text(value.get(key)) for key in ("given", "dropping-particle"))))
    others = (_text(value.get(key)) for key in ("date-parts", "literal", "raw", "name"))
    return ", ".join(filter(None, (family, given))) or next(filter(None, others), "")
