import csv
import io

import pytest

from coding.documents.text.identify import Known, identify, is_supplement
from coding.documents.text.pdf import read_pdf
from coding.errors import Refusal
from coding.references.reviewing import merge
from tests.cast import add_paper
from tests.documents import pdfs
from tests.documents.pdfs import attached, pdf

PAPERS = [
    Known(1, "P1", "Shell lending", "10.5555/Toy.1", "", ""),
    Known(2, "P2", "Shell lending: a second harbour", "10.5555/toy.12", "", ""),
    Known(3, "3", "Rumours in a toy town", "10.48550/arXiv.2599.01230", "", ""),
    Known(4, "P4", "Two papers, one title", "10.5555/toy.4", "", ""),
    Known(5, "P5", "Two papers, one title", "", "2599.00005v2", ""),
]


@pytest.mark.parametrize(
    ("name", "opening", "match"),
    [
        ("x.pdf", ["Shell lending", "doi:10.5555/toy.1."], (1, "DOI")),
        ("10.5555_toy.12.pdf", [], (2, "DOI")),
        ("x.pdf", ["SHELL LENDING:", "A Second Harbour", "Abstract"], (2, "title")),
        ("x.pdf", ["arXiv:2599.01230v3 [cs.AI] 2 Jul", "An earlier title"], (3, "arXiv id")),
        ("2599.00005v1.pdf", ["Two papers, one title"], (5, "arXiv id")),
        ("p4.pdf", [], (4, "key")),
        ("x.pdf", ["Two papers, one title"], (4, "")),
        ("P1.pdf", ["Rumours in a toy town"], (3, "")),
        ("x.pdf", ["A comment on Rumours in a toy town"], (3, "")),
        ("3.pdf", ["Another study", "It extends arXiv:2599.01230 and 10.5555/toy.4"], (None, "")),
        ("x.pdf", [], (None, "")),
    ],
)
def test_only_a_sure_match_attaches(name, opening, match):
    assert identify(PAPERS, name, "", opening) == match


def test_supplements_are_told_by_name_or_heading():
    names = ["a_supp.pdf", "41562_MOESM1_ESM.pdf", "mmc1.pdf", "simulating.pdf", "supply chains.pdf", "Si et al.pdf"]
    assert [is_supplement(name, []) for name in names] == [True] * 3 + [False] * 3
    assert is_supplement("a.pdf", ["Supplementary Information for"])
    assert not is_supplement("Supplementing surveys.pdf", ["Supplementing surveys with agents"])


@pytest.mark.parametrize("name", ["repeated_games_nhb2025.pdf", "trust_roleplay_2507.02197v1.pdf"])
def test_a_real_paper_is_found_by_its_first_page_and_taken_for_no_other(name):
    read = read_pdf(pdfs.real(name))
    rows = csv.DictReader(io.StringIO(pdfs.real("corpus.csv").decode("utf-8-sig")))
    others = [Known(n, f"P{n}", row["title"], "", "", "") for n, row in enumerate(rows, 1)]
    others = [paper for paper in others if paper.title.lower()[:25] != read.title.lower()[:25]]
    assert identify(others, "x.pdf", "", read.opening).by == ""
    assert identify([*others, Known(0, "P0", read.title, "", "", "")], "x.pdf", "", read.opening) == (0, "title")


def test_a_merged_record_s_pdf_goes_to_the_paper_kept_and_never_to_the_duplicate(admin):
    kept, preprint = add_paper(admin.project, "A"), add_paper(admin.project, "B", title=pdfs.STUDY[0])
    merge(admin, kept, preprint)
    assert attached(admin, None).paper == kept
    with pytest.raises(Refusal, match="merged into A"):
        attached(admin, preprint)


def test_a_folder_replaces_nothing_and_adds_no_file_twice(admin):
    paper = add_paper(admin.project, title=pdfs.STUDY[0])
    supplement = attached(admin, None, pdf(["Supplementary material", pdfs.STUDY[0]]))
    first, again = attached(admin, None), attached(admin, None, name="copy.pdf")
    second = attached(admin, None, pdf(pdfs.STUDY[:2]))
    assert again == first
    assert list(paper.documents.values_list("pk", "kind")) == [(first.pk, "paper"), (supplement.pk, "supplement")]
    assert (second.paper, second.suggested) == (None, paper)
