"""A table of papers, whether it comes alone or as a corpus's first table."""

from collections import Counter
from collections.abc import Callable

import pandas as pd

from coding.formats import cells
from coding.formats.tables import Table, quote, read_table
from coding.limits import Limit

COLUMNS = {
    "paper": ("paper key", "paper id", "key", "study id", "citation key", "id", "study"),
    "title": ("paper title", "article title", "document title", "study title", "primary title"),
    "year": ("publication year", "pub year", "year published", "published year"),
    "stratum": ("strata",),
    "claim_type": ("type of claim", "claim"),
    "venue": ("source title", "publication title", "journal", "conference", "booktitle"),
    "pass": ("coding pass", "pass number"),
    "order": ("coding order",),
    "excluded": (),
    "synthetic": (),
    "exclusion_reason": ("reason for exclusion",),
    "authors": ("author", "author names", "author full names"),
    "abstract": ("abstract note",),
    "doi": (),
    "arxiv_id": ("arxiv",),
    "url": ("link",),
}


def read_papers(file: str, data: bytes) -> Table:
    """Papers to add to a project, with the columns of `Corpus.papers`. Each needs a title, and may lack a key."""
    table = read_table(file, data, COLUMNS, required=["title"])
    table.refuse(table.text("title") == "", "this paper has no title.")
    return Table(file, paper_frame(table))


def paper_frame(table: Table) -> pd.DataFrame:
    Limit.RECORDS.hold(table.file, len(table.rows))
    keys = table.parse("paper", cells.fold_name)
    table.refuse_repeats(keys[keys != ""].to_frame(), lambda line: f"paper {quote(table.text('paper')[line])}")
    papers = pd.DataFrame(
        {
            "paper": table.text("paper"),
            "title": table.text("title"),
            "year": table.parse("year", cells.year, "Int64"),
            "stratum": one_spelling(table, "stratum", cells.fold_label),
            "claim_type": one_spelling(table, "claim_type", cells.fold_label),
            "venue": table.text("venue"),
            "pass": table.parse("pass", _pass, "Int64"),
            "order": table.parse("order", cells.whole_number, "Int64"),
            "excluded": flags(table, "excluded"),
            "synthetic": flags(table, "synthetic"),
        }
    )
    return papers.join(table.rows.drop(columns=papers.columns, errors="ignore"))


def flags(table: Table, column: str) -> pd.Series:
    return table.parse(column, lambda text: bool(cells.yes_or_no(text)), "bool")


def one_spelling(table: Table, column: str, fold: Callable[[str], str] = cells.fold_name) -> pd.Series:
    """Labels that differ only in case or spacing, as their commonest spelling, so that they make one group."""
    usual: dict[str, str] = {}
    for label, _ in Counter(table.text(column).tolist()).most_common():
        usual.setdefault(fold(label), label)
    return table.parse(column, lambda label: usual[fold(label)])


def _pass(text: str) -> int | None:
    number = cells.whole_number(cells.fold_name(text).removeprefix("pass"))
    if number not in (None, 1, 2):
        raise ValueError("is neither 1 nor 2")
    return number
