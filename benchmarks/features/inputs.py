"""Synthetic inputs of any size. Each call draws a new one, so that nothing can be tuned to them."""

import io
import random
from itertools import accumulate
from typing import Any

import numpy as np
import pandas as pd
import pypdfium2 as pdfium

from coding.reports.demo import DATA
from simulation.api import Plan, example, shipped_instrument

LEVELS = {"params.committed": [0, 2], "params.committed_name": ["Q", "M"], "params.max_rounds": [8, 10]}


def tables(count: int, prefix: str = "S") -> dict[str, bytes]:
    """Double-coded papers, each with 100 scores and about 50 decision points."""
    rng = np.random.default_rng()
    keys = [f"{prefix}{n}" for n in range(count)]
    papers = pd.DataFrame({"paper": keys, "title": [f"Invented {key}" for key in keys], "pass": 1, "synthetic": True})
    for column, groups in {"stratum": 7, "claim_type": 3, "venue": 18, "year": 4}.items():
        papers[column] = 2023 + rng.integers(groups, size=count)
    records = {"system": "", "role": "agent", "call_site": "act"}
    cells = [(records[item.scope], "yes" * (item.scope != "system"), item.key) for item in shipped_instrument().items]
    sheets = papers[["paper"]].merge(pd.DataFrame({"coder": ["first", "second"]}), how="cross")
    scores = sheets.merge(pd.DataFrame(cells, columns=["record", "primary", "item"]), how="cross")
    scores["score"] = rng.choice(3, len(scores), p=[0.25, 0.22, 0.53])
    points = scores.loc[scores["score"] < 2, ["paper", "coder", "record", "item"]].assign(determinability="open")
    points["axis"] = points["item"] + " choice " + np.minimum(rng.zipf(2.5, len(points)), 40).astype(str)
    points["question"] = "Which of the usual ways does the paper take?"
    named = {"papers.csv": papers, "scores.csv": scores, "decision_points.csv": points}
    return {name: table.to_csv(index=False).encode() for name, table in named.items()}


def references(count: int) -> bytes:
    """RIS records with abstracts, about a quarter of them duplicates. Words and names are skewed, as real ones are."""
    draw = random.Random()
    syllables = [first + second for first in "bcdfghklmnprstvz" for second in ("a", "e", "i", "o", "u", "an", "er")]
    vocabulary = ["".join(draw.choices(syllables, k=draw.randint(2, 4))) for _ in range(20_000)]
    weights = list(accumulate(1 / rank for rank in range(3, len(vocabulary) + 3)))

    def words(number: int) -> list[str]:
        return draw.choices(vocabulary, cum_weights=weights, k=number)

    records, prefix = [], draw.randrange(1000, 10000)
    while len(records) < count:
        number, page = len(records), draw.randint(1, 2000)
        title, abstract = " ".join(words(draw.randint(6, 16))).capitalize(), " ".join(words(170))
        people = [(family.title(), draw.choice(vocabulary).title()) for family in words(draw.randint(2, 8))]
        year, venue = draw.randint(2018, 2026), f"Journal of {words(1)[0].title()}"
        place = [f"VL  - {draw.randint(1, 60)}", f"SP  - {page}", f"EP  - {page + draw.randint(4, 20)}"]
        full, short = ([f"AU  - {family}, {given[:cut]}" for family, given in people] for cut in (None, 1))
        forms = [
            [f"TI  - {title}", *full, f"PY  - {year}", f"T2  - {venue}", *place, f"DO  - 10.5555/{prefix}.{number}"]
        ]
        if draw.random() < 0.2:
            forms.append([f"TI  - {title.upper()}.", *short, f"PY  - {year}", f"T2  - {venue}", *place])
        if draw.random() < 0.1:
            forms.append([f"TI  - {title}", *full, f"PY  - {year - 1}", f"T2  - arXiv:2401.{draw.randrange(10**5):05}"])
        forms = forms[: count - number]
        records += ("\n".join(["TY  - JOUR", *form, f"AB  - {abstract}", "ER  - \n"]) for form in forms)
    draw.shuffle(records)
    return "\n".join(records).encode()


def ratings(units: int) -> bytes:
    rng = np.random.default_rng()
    codes = np.where(rng.random((units, 2)) < 0.85, rng.integers(3, size=(units, 1)), rng.integers(3, size=(units, 2)))
    return pd.DataFrame(codes, columns=["first", "second"]).to_csv(index_label="unit").encode()


def pdf(pages: int) -> bytes:
    """The demo's invented paper, over and over."""
    source, long, saved = pdfium.PdfDocument((DATA / "T04.pdf").read_bytes()), pdfium.PdfDocument.new(), io.BytesIO()
    long.import_pages(source, [0] * pages)
    long.save(saved)
    return saved.getvalue()


def plan(seeds: int) -> Plan:
    """A factorial of eight arms on short naming games."""
    axes = [{"name": key, "key": key, "levels": values} for key, values in LEVELS.items()]
    given = {"name": "Benchmark", "scenario": example("naming_game"), "axes": axes, "design": "factorial"}
    return Plan.model_validate(given | {"seeds": seeds, "bootstrap": {"resamples": 4, "seeds_each": 4}})


def with_call_sites(document: dict[str, Any], count: int) -> dict[str, Any]:
    sites = document["call_sites"]
    return document | {"call_sites": sites | {f"site_{n}": sites["choose"] for n in range(1, count)}}
