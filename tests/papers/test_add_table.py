import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from coding.errors import BadFile
from coding.formats.paper_table import read_papers
from coding.papers.adding import add_papers
from tests.cast import add_paper, signed_in

TABLE = 'Title,Author,Year,Pages,Abstract\n智能体 — a café study,林小舟,2025,11-12,"One,\n""two"""\nTides,,,,\n'


def add(admin, text):
    return [paper.key for paper in add_papers(admin, read_papers("t.csv", text.encode())).new]


def upload(text=TABLE):
    return SimpleUploadedFile("t.csv", text.encode())


def test_a_preview_adds_nothing_and_confirming_adds_all(admin, project):
    client, url = signed_in(admin), reverse("papers:add_table", args=[project.pk])
    assert "Add 2 papers" in client.post(url, {"files": upload()}, format="multipart").text
    assert not project.papers.exists()
    client.post(url, {"files": upload(), "confirm": ""}, format="multipart")
    first, second = project.papers.order_by("pk")
    assert (first.key, first.title, first.authors, first.year) == ("P001", "智能体 — a café study", "林小舟", 2025)
    assert (first.abstract, first.extra) == ('One,\n"two"', {"Pages": "11-12"})
    assert (second.key, second.year, second.extra) == ("P002", None, {})


def test_the_same_table_twice_adds_nothing_twice(admin, project):
    client, url = signed_in(admin), reverse("papers-api:add_table", args=[project.pk])
    answers = [client.post(url, {"file": upload(), "preview": p}, format="multipart").json() for p in (1, 0, 0)]
    assert [answer["added"] for answer in answers] == [["P001", "P002"], ["P001", "P002"], []]
    assert answers[2]["known"] == {"2": "P001", "4": "P002"}


def test_one_title_is_two_papers_only_where_something_tells_them_apart(admin):
    table = """title,year,doi,authors
Editorial,2024,10.5555/a,Ash
EDITORIAL.,,https://doi.org/10.5555/A,"Ash, B."
Editorial,2025,,
Editorial,2024,10.5555/b,Ash
Editorial,2024,,Elm
"""
    assert len(add(admin, table)) == 4
    assert add(admin, table) == []


def test_given_keys_are_kept_and_made_ones_avoid_them(admin):
    assert add(admin, "id,title\n,First\nP001,Same\nS2,Same\n") == ["P002", "P001", "S2"]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("paper,title\nS1,Fine\np1,Another\n", 'line 3: this project\'s P1 is "Invented paper P1"'),
        (f"title,stratum\nFine,{'x' * 201}\n", "line 2: the text under stratum is longer than 200"),
        ("title,synthetic\nMade up,yes\n", "line 2: this paper is synthetic"),
    ],
    ids=["key", "length", "synthetic"],
)
def test_a_refused_table_adds_nothing(admin, project, table, message):
    add_paper(project)
    with pytest.raises(BadFile, match=message):
        add(admin, table)
    assert project.papers.count() == 1


def test_a_longer_table_takes_no_more_queries(admin, django_assert_max_num_queries):
    with django_assert_max_num_queries(9):
        assert len(add(admin, "title\n" + "".join(f"Paper {n}\n" for n in range(300)))) == 300
