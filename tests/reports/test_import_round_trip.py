import io
import json
import random

import openpyxl
import pytest

from coding.analysis.statistics import corpus_statistics
from coding.analysis.summary import summarise
from coding.formats.corpus_files import read_corpus
from coding.formats.paper_table import read_papers
from coding.papers.adding import add_papers
from coding.projects.services import create_project
from coding.reports.importing import import_corpus
from simulation.api import shipped_instrument
from tests.reports.reading import get, statistics


def invented_tables(seed):
    """Uneven work in no order: several coders, a consensus, gaps, misses, ties in coding order and an exclusion."""
    pick = random.Random(seed).choice
    papers, scores, points = [], [], []
    for number in range(8):
        details = [pick(["2024", ""]), pick(["games", "markets", ""]), pick("12"), pick(["", "1", "5", "9"])]
        papers.append(f"S{number},Invented {number},{','.join(details)},{number == 3}")
        for coder in pick([["a"], ["b", "a"], ["a", "b", "consensus"], ["a", "b"], []]):
            for item in shipped_instrument().items:
                for record in [""] if item.scope == "system" else ["other", "main"]:
                    cell = f"S{number},{coder},{record}"
                    scores.append(f"{cell},{record == 'main'},{item.key},{pick(['0', '1', '2', '2', 'NA', ''])}")
                    if pick([True, False, False]):
                        about = pick([item.key] * 9 + [""])
                        points.append(f"{cell},{about},Axis {pick(range(90))},{pick(['open', 'buried'])}")
    return {
        "papers.csv": "\n".join(["paper,title,year,stratum,pass,order,excluded", *papers]).encode(),
        "scores.csv": "\n".join(["paper,coder,record,primary,item,score", *scores]).encode(),
        "decision_points.csv": "\n".join(["paper,coder,record,item,axis,determinability", *points]).encode(),
    }


@pytest.mark.parametrize(("seed", "file"), [(4, "tables.zip"), (2, "report.xlsx")])
def test_files_their_import_and_its_export_all_give_the_same_figures(admin, seed, file):
    tables = invented_tables(seed)
    expected = json.loads(json.dumps(summarise(corpus_statistics(read_corpus(tables)))))
    assert expected["papers"] > 3
    import_corpus(admin, tables, freeze=True)
    other = create_project(admin.user, "Copy", shipped_instrument())
    import_corpus(other, {file: get(admin, "reports-api:export", file).content}, freeze=True)
    for member in (admin, other):
        reported = statistics(member)
        assert {key: reported[key] for key in expected} == expected


def test_a_paper_s_text_leaves_as_it_came(admin):
    given = {"title": "=智能体 — a café", "abstract": 'One,\n"two"', "pages": "11-12", "arxiv_id": "2599.01230"}
    table = 'title,abstract,pages,arxiv_id\n=智能体 — a café,"One,\n""two""",11-12,2599.01230\n'
    add_papers(admin, read_papers("t.csv", table.encode()))
    exported = get(admin, "reports-api:export", "papers.csv").content
    assert exported.startswith(b"\xef\xbb\xbf")
    assert read_papers("papers.csv", exported).rows[list(given)].to_dict("records") == [given]
    book = openpyxl.load_workbook(io.BytesIO(get(admin, "reports-api:export", "report.xlsx").content))
    assert dict(zip(*book["papers"].values, strict=True)).items() >= given.items()
