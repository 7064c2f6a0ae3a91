"""BibTeX and BibLaTeX. Entries are found before they are parsed, so a broken one cannot swallow the next."""

import re
from collections.abc import Iterator
from itertools import pairwise
from textwrap import shorten

from coding.formats.references.latex import plain_text
from coding.formats.references.reference import Entry, Rejected, pick, reference

# At the start of a line, or straight after another entry. With a round bracket it needs a field, unlike "{Pass}@k (a)".
ENTRY = re.compile(
    r'(?:^|(?<=\}))[ \t,]*@[ \t]*([A-Za-z]+)\s*(\{|\((?=\s*(?:[^\s,]*\s*,\s*)?[\w-]+\s*=\s*[{"\w]))', re.M
)
_KEY = re.compile(r"\s*(?:[^,={}]*(?:,|(?=[})]))|(?=[^,=]*=))")
_GAP = re.compile(r"(?:[\s,]|%[^\n]*)*")
_NAME = re.compile(r"([^\s=,{}\"][^=,{}\"\n]*?)\s*=\s*")
_BARE = re.compile(r"[^,#{}\n)]*")
_JOIN = re.compile(r"\s*#\s*")
_DELIMITER = re.compile(r'\\.|[{}"]', re.DOTALL)
_AND = re.compile(r"[{}]|\s+and\s+", re.IGNORECASE)

_MEANINGS = {
    "title": ("title",),
    "authors": ("author", "authors"),
    "year": ("year", "date", "issue_date"),
    "venue": ("journal", "journaltitle", "booktitle", "eventtitle", "school", "institution", "howpublished"),
    "volume": ("volume",),
    "issue": ("number", "issue"),
    "pages": ("pages",),
    "article_number": ("art_number", "articleno", "article-number", "eid"),
    "doi": ("doi",),
    "arxiv_id": ("eprint", "arxivid", "arxiv"),
    "pmid": ("pmid", "pubmed_id"),
    "url": ("url", "ee", "link", "howpublished"),
    "abstract": ("abstract", "abstractnote"),
    "keywords": ("keywords", "keyword", "author_keywords"),
    "notes": ("note", "annote", "annotation"),
}
_VERBATIM = {"doi", "url", "arxiv_id"}


def read_bibtex(text: str) -> Iterator[Entry]:
    strings: dict[str, str] = {}
    entries: list[tuple[int, str, dict[str, list[str]] | Rejected]] = []
    by_key: dict[str, dict[str, list[str]]] = {}
    line, counted, commented_until = 1, 0, 0
    for start, following in pairwise([*ENTRY.finditer(text), None]):
        assert start
        line, counted = line + text.count("\n", counted, start.start(1)), start.start(1)
        kind, body = start[1].lower(), text[start.end() : following.start() if following else None]
        if kind == "comment" and start[2] == "{":
            commented_until = max(commented_until, _closing(text, start.end(), "}") or 0)
        if kind in ("comment", "preamble", "set", "xdata") or start.start() < commented_until:
            continue
        key = _KEY.match(body) if kind != "string" else None
        name = key[0].strip(", \n\t") if key else ""
        try:
            tags = _fields(body, key.end() if key else 0, strings)
        except ValueError as error:
            if kind != "string":
                entries.append((line, kind, Rejected(line, f'The entry "{shorten(name, 60)}" {error}.')))
            continue
        if kind == "string":
            strings.update((name, values[0]) for name, values in tags.items())
        else:
            entries.append((line, kind, tags))
            by_key[name.lower()] = tags
    for line, kind, entry in entries:
        yield entry if isinstance(entry, Rejected) else _entry(line, kind, entry, by_key)


def _entry(line: int, kind: str, tags: dict[str, list[str]], by_key: dict[str, dict[str, list[str]]]) -> Entry:
    if parent := by_key.get(tags.get("crossref", [""])[0].lower()):
        inherited = {name: parent[name] for name in ("year", "date", "volume") if name in parent}
        tags = inherited | {"booktitle": parent.get("booktitle") or parent.get("title", [])} | tags
    fields = pick(tags, _MEANINGS)
    fields["authors"] = [name for names in fields["authors"] for name in _names(names)]
    if fields["title"] and tags.get("subtitle", [""])[0]:
        fields["title"] = [f"{fields['title'][0]}: {tags['subtitle'][0]}"]
    fields["keywords"] = [words if ";" in words else words.replace(",", ";") for words in fields["keywords"]]
    for name, values in fields.items():
        fields[name] = [re.sub(r"\\url|[{}\\]", "", each) if name in _VERBATIM else plain_text(each) for each in values]
    return reference(line, fields | {"kind": [kind]})


def _fields(body: str, at: int, strings: dict[str, str]) -> dict[str, list[str]]:
    tags: dict[str, list[str]] = {}
    name = "key"
    while not body.startswith(("}", ")"), at := _skip(_GAP, body, at)):
        if at == len(body):
            raise ValueError("is not closed: a } is missing")
        if not (match := _NAME.match(body, at)):
            raise ValueError(f"cannot be read after its {name}: check the braces and quotes there")
        name, value, at = match[1].lower(), "", match.end()
        while True:
            if body.startswith(("{", '"'), at):
                if (end := _closing(body, at + 1, "}" if body[at] == "{" else '"')) is None:
                    raise ValueError(f"has a brace or quote in its {name} that is not closed")
                value, at = value + body[at + 1 : end], end + 1
            else:
                end = _skip(_BARE, body, at)
                word = body[at:end].strip()
                value, at = value + strings.get(word.lower(), word), end
            if not (join := _JOIN.match(body, at)):
                break
            at = join.end()
        tags.setdefault(name, []).append(value)
    if re.match(r"\s*,\s*[\w-]+\s*=", body[at + 1 : at + 200]):
        raise ValueError(f"has one }} too many in its {name}")
    return tags


def _skip(pattern: re.Pattern[str], text: str, at: int) -> int:
    return match.end() if (match := pattern.match(text, at)) else at


def _closing(text: str, at: int, closer: str) -> int | None:
    depth = 0
    for match in _DELIMITER.finditer(text, at):
        if match[0] == closer and not depth:
            return match.start()
        depth += (match[0] == "{") - (match[0] == "}")
    return None


def _names(text: str) -> Iterator[str]:
    """Split at each "and" outside braces, which keep an organisation's name whole."""
    depth = start = 0
    for match in _AND.finditer(text):
        depth += (match[0] == "{") - (match[0] == "}")
        if not depth and match[0] != "}":
            yield text[start : match.start()]
            start = match.end()
    yield text[start:]
