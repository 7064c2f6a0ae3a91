"""Small synthetic corpora for the tests of the statistics."""

import pandas as pd

from coding.analysis.statistics import corpus_statistics
from coding.analysis.summary import summarise
from coding.formats.corpus import Corpus
from simulation.api import Block, Instrument, Item, shipped_instrument

PAPER = {"title": "", "year": None, "stratum": "", "claim_type": "", "venue": "", "pass": None, "order": None}
PAPER |= {"excluded": False, "synthetic": True}
SCORE_COLUMNS = ["paper", "coder", "record", "primary", "item", "status", "score", "note"]
POINT_COLUMNS = ["paper", "coder", "record", "item", "axis", "determinability", "question", "levels"]


def instrument_of(*items):
    """From (key, block, scope, layer)."""
    wording = dict.fromkeys(["title", "question", "anchor_0", "anchor_1", "anchor_2"], "Text")
    return Instrument(
        name="Small",
        blocks=[Block(key=key, title="Text") for key in dict.fromkeys(item[1] for item in items)],
        items=[Item(key=key, block=block, scope=scope, layer=layer, **wording) for key, block, scope, layer in items],
    )


def score(paper, item, value, coder="first", record="", primary=None):
    """`value` is a number, "not_applicable" or "unscored"."""
    status, number = (value, None) if isinstance(value, str) else ("scored", value)
    return (paper, coder, record, bool(record) if primary is None else primary, item, status, number, "")


def point(paper, item, axis, coder="first", determinability="open"):
    return (paper, coder, "", item, axis, determinability, "", "")


def corpus_of(papers, scores=(), points=(), instrument=None):
    """`papers` is a dictionary of each paper's fields, or only their keys."""
    papers = papers if isinstance(papers, dict) else {key: {} for key in papers}
    rows = [{"paper": key} | PAPER | fields for key, fields in papers.items()]
    kinds = dict.fromkeys(["year", "pass", "order"], "Int64") | {"excluded": bool, "synthetic": bool}
    return Corpus(
        instrument or shipped_instrument(),
        pd.DataFrame(rows, columns=["paper", *PAPER]).astype(kinds),
        pd.DataFrame(list(scores), columns=SCORE_COLUMNS).astype({"score": "Int64", "primary": bool}),
        pd.DataFrame(list(points), columns=POINT_COLUMNS),
    )


def summary_of(*arguments, all_call_sites=False, **more):
    return summarise(corpus_statistics(corpus_of(*arguments, **more), all_call_sites))
