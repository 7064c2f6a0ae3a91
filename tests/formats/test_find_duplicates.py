import random
from dataclasses import replace

import pytest

from coding.formats.references.duplicates import find_duplicates
from coding.formats.references.reading import read_references
from coding.formats.references.reference import Reference
from tests.formats.test_read_references import DATA, needs_data

TITLE = "Rumour and price behaviour in a town of language model agents"
ABSTRACT = " ".join(f"word{letter}{other}" for letter in "abcdef" for other in "ghijklmn")
PAPER = Reference(
    TITLE, ["Müller, Anna", "Bbbbb, Pe", "Ccccc, Ku"], 2024, "Journal of Toy Societies", "3", pages="107-119"
)
NOWHERE = {"volume": "", "pages": ""}
PREPRINT = NOWHERE | {"venue": "arXiv", "arxiv_id": "2301.00001", "year": 2023}
ON_ONE_PAGE = {"pages": "S12", "doi": "10.5555/supplement"}

# What differs from PAPER in one reference and in the other.
SURE = {
    "case and indexers' remarks": ({}, {"title": f"{TITLE.upper()}. [Review] [45 refs]"}),
    "spelling": (NOWHERE, {"title": TITLE.replace("our", "or").replace("language model", "language-model")}),
    "names and an abbreviated venue": ({}, NOWHERE | {"authors": ["A. Muller", "Bbbbb P"], "venue": "J Toy Soc"}),
    "short page numbers": ({}, {"pages": "107-19", "title": f"{TITLE}: a simulation"}),
    "online first": ({}, NOWHERE | {"year": 2023}),
    "one DOI in two spellings": ({"doi": "10.5555/AB"}, {"doi": "https://doi.org/10.5555/ab", "authors": []}),
    "one DOI and two ways to number pages": ({"doi": "10.5555/a"}, {"doi": "10.5555/a", "pages": "1-13"}),
    "an article's number before its pages": ({"pages": "2:1-2:13"}, {"pages": "1-13"}),
    "a preprint": ({"doi": "10.5555/a"}, PREPRINT | {"doi": "10.48550/arXiv.2301.00001"}),
    "a preprint with its authors reordered": ({}, PREPRINT | {"authors": ["Pe Bbbbb", "Anna Müller"]}),
    "a retitled preprint with its id": ({"arxiv_id": "2301.00001"}, PREPRINT | {"title": "Gossip sells"}),
    "a retitled preprint with its abstract": (
        {"abstract": f"New start. {ABSTRACT}"},
        PREPRINT | {"title": "Gossip sells", "abstract": ABSTRACT},
    ),
}
DOUBTFUL = {
    "a lettered sequel": (NOWHERE, NOWHERE | {"title": f"{TITLE} A"}),
    "opposite directions": tuple(
        NOWHERE | {"title": f"{TITLE} {way}"} for way in ("from port to farm", "to port from farm")
    ),
    "systems a letter apart": tuple(NOWHERE | {"title": f"{name}: {TITLE}"} for name in ("SocioSim", "SociaSim")),
    "sections of a journal": tuple(NOWHERE | {"venue": f"Toy Review {letter}"} for letter in "AE"),
    "a preprint by a lone namesake": (PREPRINT | {"authors": ["Müller, A."]}, {}),
    "a book and its chapter": tuple(
        NOWHERE | {"doi": "10.5555/book", "title": TITLE + more} for more in ("", " at sea")
    ),
    "companions with one abstract": (
        PREPRINT | {"title": "Climate talk among bots", "abstract": f"{ABSTRACT} climate"},
        {"title": "How vaccine news travels", "abstract": f"{ABSTRACT} vaccine"},
    ),
    "a retitled preprint": ({}, PREPRINT | {"title": "Gossip sells"}),
    "two DOIs": ({"doi": "10.5555/a"}, {"doi": "10.5555/b"}),
    "two arXiv ids": (PREPRINT, PREPRINT | {"arxiv_id": "2301.00002"}),
    "a conference and a journal": ({}, NOWHERE | {"venue": "Proceedings of Pretend Crowds"}),
    "a yearly report": (NOWHERE, NOWHERE | {"year": 2025}),
    "two parts": (NOWHERE | {"title": f"{TITLE}, part I"}, NOWHERE | {"title": f"{TITLE}, part II"}),
    "two parts in brackets": (NOWHERE | {"title": f"{TITLE} [A]"}, NOWHERE | {"title": f"{TITLE} [B]"}),
    "two lettered studies": (NOWHERE | {"title": f"{TITLE}: type A"}, NOWHERE | {"title": f"{TITLE}: type B"}),
    "with and without": (NOWHERE | {"title": f"{TITLE} with memory"}, NOWHERE | {"title": f"{TITLE} without memory"}),
    "two abstracts on a page": (ON_ONE_PAGE, ON_ONE_PAGE | {"title": TITLE.replace("price", "voting")}),
    "an abstract and its follow-up": (ON_ONE_PAGE, ON_ONE_PAGE | {"title": f"{TITLE}: subgroup results"}),
    "two letters on an article": ({"doi": "10.5555/a"}, {"doi": "10.5555/a", "authors": ["Ddddd, Q."]}),
    "two parts in long brackets": (
        NOWHERE | {"title": f"{TITLE} [Part one: theory and the formal model]"},
        NOWHERE | {"title": f"{TITLE} [Part two: experiments and their results]"},
    ),
    "two places": (NOWHERE | {"title": f"{TITLE} [in Peru]"}, NOWHERE | {"title": f"{TITLE} [in Chad]"}),
    "late parts": (NOWHERE | {"title": f"{TITLE} XXVII"}, NOWHERE | {"title": f"{TITLE} XXVIII"}),
    "a lettered study": (NOWHERE | {"title": f"{TITLE} of type A"}, NOWHERE | {"title": f"{TITLE} of type"}),
    "a system's successor": (NOWHERE | {"title": f"Toy: {TITLE}"}, NOWHERE | {"title": f"Toy+: {TITLE}"}),
    "a thesis": ({}, {"kind": "phdthesis", "venue": ""} | NOWHERE),
    "a paper's data": ({}, {"kind": "DATA", "venue": ""} | NOWHERE),
    "an erratum under its article's title": (NOWHERE, {"kind": "Erratum"}),
    "two meetings of a series": (NOWHERE | {"venue": "TOY 2023", "year": None}, NOWHERE | {"venue": "TOY 2024"}),
    "one page in two years": ({"volume": "", "pages": "10"}, {"volume": "", "pages": "10", "year": 2025}),
    "an annual report": (NOWHERE | {"title": f"Annual {TITLE}", "year": 2023}, {"title": f"Annual {TITLE}"}),
    "two issues' first pages": tuple({"title": "Editorial", "issue": issue, "pages": "1-2"} for issue in "12"),
    "two venues' front matter": tuple(
        {"title": "Message from the chairs", "authors": [], "venue": venue, "pages": "5"} for venue in ("TOY", "SIM")
    ),
    "two lengths": ({"pages": "1-12"}, {"pages": "1-40"}),
    "two editorials": (
        NOWHERE | {"title": "Editorial", "issue": "1"},
        NOWHERE | {"title": "Editorial", "issue": "2"},
    ),
}
DISTINCT = {
    "an erratum": ({}, NOWHERE | {"title": f"Correction to: {TITLE}"}),
    "a reply": ({}, {"title": f"{TITLE}: reply", "pages": "120"}),
    "chapters with their book's DOI": (
        {"doi": "10.5555/book"},
        {"doi": "10.5555/book", "title": "Introduction", "authors": ["Ddddd, Q."], "pages": "1"},
    ),
    "one title by other people": ({}, NOWHERE | {"authors": ["Ddddd, Q."]}),
    "an expression of concern": (
        PREPRINT | {"abstract": ABSTRACT},
        {"title": f"Expression of concern: {TITLE}", "abstract": ABSTRACT},
    ),
    "the authors' response": ({}, NOWHERE | {"title": f"{TITLE} [Authors' response to the commentaries]"}),
    "namesakes": (NOWHERE | {"authors": ["Wang, Lei", "Li, Yang"]}, NOWHERE | {"authors": ["Wang, Lin", "Li, Yong"]}),
    "near namesakes": (NOWHERE | {"authors": ["Zhang, Y."]}, NOWHERE | {"authors": ["Zheng, Y."]}),
    "the team's next paper": ({}, {"title": "Queueing norms", "pages": "120-130"}),
}


def judge(one, other):
    found = find_duplicates([replace(PAPER, **one), replace(PAPER, **other)])
    return "sure" if found.groups else "doubtful" if found.review else "distinct"


@pytest.mark.parametrize(
    ("verdict", "pair"),
    [
        pytest.param(verdict, pair, id=name)
        for verdict, cases in {"sure": SURE, "doubtful": DOUBTFUL, "distinct": DISTINCT}.items()
        for name, pair in cases.items()
    ],
)
def test_a_pair_is_judged_alike_in_either_order(verdict, pair):
    assert judge(*pair) == judge(*reversed(pair)) == verdict


def test_the_publication_is_kept_rather_than_its_preprint():
    assert find_duplicates([replace(PAPER, **PREPRINT), PAPER]).groups == [[1, 0]]


def test_a_bare_record_does_not_bridge_two_publications():
    references = [replace(PAPER, **NOWHERE), replace(PAPER, doi="10.5555/a"), replace(PAPER, doi="10.5555/b")]
    for seed in range(6):
        random.Random(seed).shuffle(references)
        found = find_duplicates(references)
        assert ([len(group) for group in found.groups], len(found.review)) == ([2], 1)


def test_many_copies_of_a_record_make_one_group():
    assert find_duplicates([PAPER] * 100).groups == [list(range(100))]


@needs_data
def test_most_labelled_duplicates_are_found_and_none_falsely():
    folder = DATA / "dedup" / "respiratory"
    references = read_references("records.csv", (folder / "records_pre_merged.csv").read_bytes()).references
    lines = (folder / "merged_record_ids.csv").read_text().replace('"', "").split()[1:]
    label = {key: line for line in lines for key in line.split(";")}
    groups = [[references[index].extra["ID"] for index in group] for group in find_duplicates(references).groups]
    assert [group for group in groups if len({label.get(key, key) for key in group}) > 1] == []
    assert sum(len(group) - 1 for group in groups) >= 0.94 * 436
