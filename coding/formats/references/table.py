"""References in a table, whether a database, a screening tool or a person made it."""

import re
from collections.abc import Iterator
from contextlib import suppress

from coding.errors import BadFile
from coding.formats import paper_table
from coding.formats.cells import fold, whole_number
from coding.formats.references.names import split_names
from coding.formats.references.reference import Entry, Reference, Rejected, reference
from coding.formats.references.votes import Vote, covidence_votes, verdict
from coding.formats.tables import Table, quote, read_table

_PAPER = paper_table.COLUMNS
COLUMNS = {
    "title": (*_PAPER["title"], "item title", "TI", "T1"),
    "full_names": ("author full names", "AF"),
    "authors": ("author", "author names", "author(s)", "creators", "AU"),
    "year": (*_PAPER["year"], "PY"),
    "date": ("publication date", "date published", "published", "pubdate", "cover date", "PD"),
    "early_date": ("early access date", "EA"),
    "venue": (
        *_PAPER["venue"],
        "journal/book",
        "journal title",
        "journal name",
        "secondary title",
        "publication",
        "SO",
    ),
    "volume": ("vol", "journal volume", "VL"),
    "issue": ("journal issue", "number", "IS"),
    "pages": ("page", "page start", "start page", "first page", "BP"),
    "last_page": ("page end", "end page", "EP"),
    "article_number": ("art. no.", "AR"),
    "doi": ("item doi", "DI", "doi link", "doi url"),
    "arxiv_id": ("arxiv", "eprint"),
    "pmid": ("pubmed id", "PM"),
    "url": ("link", "article url", "pdf link"),
    "kind": ("document type", "item type", "entry type", "publication type", "DT"),
    "abstract": ("abstract note", "AB", "summary"),
    "keywords": ("author keywords", "manual tags", "DE"),
    "notes": ("note",),
}
_FALLBACKS = {"full_names": "authors", "date": "year", "early_date": "year"}
_DECISION = re.compile(r"decision|inclu|screen|verdict|vote|relevan|eligib|exclu|label|status|reviewer|rater")
_NO_DECISION = re.compile(r"reason|criteri|\bprior\b|validate|note|comment|score|\bdate\b|\btime|rank|predict")
_SPELT_OUT = re.compile(r"(?i)inc|exc|maybe|not retrieved")
_ABSTRACT = re.compile(r"abstract|\b(tiab|ti ab|ta|t a|(stage|round|phase) ?1)\b")
_FULL_TEXT = re.compile(r"full ?text|\bft\b|eligib|\b(stage|round|phase) ?2")
_TICKS = set("xX✓✔☑")
_EXCLUDED = re.compile(r"(is )?exclu(de|ded|sion)")
_NOT_A_NAME = re.compile(
    r"\b(decisions?|inclu\w*|exclu\w*|screen(ing|ed)?|verdict|vote|relevan\w*|eligib\w*|label|status|final|consensus|"
    r"title|abstract|tiab|ti|ab|ta|t a|full ?text|ft|and|or|by|is|at|for|in|y|n|yes|no|asreview|"
    r"(stage|round|phase) ?[12])\b"
)
_NUMBERS = {"volume", "issue", "pages", "last_page", "article_number", "pmid", "arxiv_id"}
_MAX_EXTRA = 1000  # Longer cells are a database's lists of cited references and affiliations.


def read_reference_table(file: str, data: bytes, notes: list[str]) -> Iterator[Entry]:
    """`notes` is told which columns were taken for screening decisions, and which cells in them were not understood."""
    faults: list[BadFile] = []
    table = read_table(file, data, COLUMNS, required=["title"], faults=faults)
    yield from (Rejected(fault.line or 0, fault.cause[0].upper() + fault.cause[1:]) for fault in faults)
    columns = [str(column) for column in table.rows]
    decisions = _decision_columns(table, notes)
    reasons = [column for column in columns if "reason" in fold(column)]
    from_covidence = "covidence" in map(fold, columns)
    lines = table.rows.index.tolist()
    for line, values in zip(lines, zip(*(table.rows[each].tolist() for each in columns), strict=True), strict=True):
        row = dict(zip(columns, values, strict=True))
        fields = {name: [row[name]] for name in COLUMNS if row.get(name)}
        for name, target in _FALLBACKS.items():
            fields.setdefault(target, []).extend(fields.pop(name, ()))
        for name in _NUMBERS & fields.keys():
            fields[name] = [_as_typed(name, row[name])]
        fields["authors"] = split_names(fields["authors"][-1]) if fields["authors"] else []
        entry = reference(line, fields)
        if isinstance(entry, Reference):
            unread = (name for name in row if name not in COLUMNS or name == "notes")
            entry.extra |= {name: row[name] for name in unread if 0 < len(row[name]) <= _MAX_EXTRA}
            entry.votes += _votes(row, decisions, next(filter(None, map(row.get, reasons)), ""))
            if from_covidence and not entry.votes:
                entry.votes = covidence_votes(file, row.get("notes", ""))
        yield entry


def _as_typed(name: str, text: str) -> str:
    """An id or a page number without what a spreadsheet did to it on taking it for a quantity."""
    if name == "arxiv_id":
        if not (match := re.fullmatch(r"([0-9]{3,4})[.,]([0-9]{1,5})", text)):
            return text
        return f"{match[1]:0>4}.{match[2].ljust(5 if int(match[1]) > 1500 else 4, '0')}"
    if not text.isascii() or not text.isdecimal():
        if re.fullmatch(r"[0-9]{1,2}([\s,.'][0-9]{3})+", text):
            return fold(text)
        with suppress(ValueError):
            return "" if (number := whole_number(text)) is None else str(number)
    return text


def _decision_columns(table: Table, notes: list[str]) -> dict[str, dict[str, Vote]]:
    """For each column that its header and most of its cells show to hold decisions, the vote that each text means."""
    found: dict[str, dict[str, Vote]] = {}
    headers = {str(column): " ".join(re.findall(r"[^\W_]+", str(column).lower())) for column in table.rows}
    # Those for title and abstract first: beside one of them, a plain "Included" is the outcome at full text.
    for column, header in sorted(headers.items(), key=lambda each: not _ABSTRACT.search(each[1])):
        if (
            column in COLUMNS
            or _NO_DECISION.search(header)
            or not (_DECISION.search(header) or _FULL_TEXT.search(header))
        ):
            continue
        screener = " ".join(_NOT_A_NAME.sub("", header).split())
        after_abstracts = not screener and any(_ABSTRACT.search(headers[each]) for each in found)
        late = _FULL_TEXT.search(header) or (after_abstracts and not _ABSTRACT.search(header))
        stage, label = ("full_text", "full text") if late else ("title_abstract", "title and abstract")
        meanings, counts = {}, table.rows[column].value_counts().drop("", errors="ignore")
        ticks = [text for text in map(str, counts.index) if text in _TICKS]
        # A tick says yes to a header that names a verdict. Under "Decision" it could mean either.
        tickable = _EXCLUDED.fullmatch(header) or header in ("include", "included")
        if ticks and not tickable and _takes_yes(header, screener):
            notes.append(f"{quote(ticks[0])} under {quote(column)} is passed over. Write include or exclude instead.")
        for text in map(str, counts.index):
            with suppress(ValueError):
                said, reason = verdict("yes" if tickable and text in ticks else text)
                if _EXCLUDED.fullmatch(header) and not _SPELT_OUT.match(text):
                    said = "exclude" if said == "include" else ""
                elif said and not _SPELT_OUT.match(text) and not _takes_yes(header, screener):
                    continue
                meanings[text] = Vote(stage, said, screener, reason)
        unknown = counts.drop(list(meanings))
        if any(vote.verdict for vote in meanings.values()) and unknown.sum() * 2 < counts.sum():
            found[column] = meanings
            notes.append(f"The column {quote(column)} is read as decisions on {label}.")
            for text in map(str, unknown.index[:5]):
                line = table.rows.index[table.rows[column] == text][0]
                notes.append(f"Line {line}: {quote(text)} under {quote(column)} is not a decision, and is passed over.")
    return found


def _takes_yes(header: str, screener: str) -> bool:
    """Whether yes and 1 mean "include" under a header. They do not under "Screened", "Full text" or "Includes code"."""
    if re.search("decision|verdict|vote|screening|screener|reviewer|rater", header):
        return True
    return not screener and bool(re.search("inclu|relevan|eligib|label", header))


def _votes(row: dict[str, str], decisions: dict[str, dict[str, Vote]], reason: str) -> list[Vote]:
    votes = (meanings.get(row[column]) for column, meanings in decisions.items())
    return [
        vote._replace(reason=vote.reason or reason) if vote.verdict == "exclude" else vote._replace(reason="")
        for vote in votes
        if vote and vote.verdict
    ]
