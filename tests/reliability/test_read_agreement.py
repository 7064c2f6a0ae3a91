import io
import json
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from typer.testing import CliRunner

from coding.cli import app
from coding.errors import BadFile
from coding.instruments import services as instruments
from coding.papers.models import Paper
from coding.projects.services import create_project
from coding.reliability.matching import confirm
from coding.reports.importing import import_corpus
from coding.sheets.carrying import carry_forward
from coding.sheets.models import Record, Score, Sheet, Sighting
from simulation.api import shipped_instrument
from tests.cast import add_paper, assigned, fill, signed_in
from tests.reliability.scenes import coded, lock, unlock


def get(member, route="reliability-api:agreement", *args, **query):
    return signed_in(member).get(reverse(route, args=[member.project_id, *args]), query)


def figures(member, **query):
    found = get(member, **query).json()
    return {name: value for name, value in found.items() if name != "basis"}


def random_tables(seed, coders=("a", "b"), papers=6):
    """Scores with gaps, answers of "not applicable", and a role that not every coder lists."""
    rng, rows = np.random.default_rng(seed), []
    for paper in range(papers):
        for coder in rng.permutation(coders)[: rng.integers(2, len(coders) + 1)]:
            records = [("system", "", ""), ("role", f"Agent {coder}", "yes"), ("call_site", "Act", "yes")]
            for scope, record, primary in records + [("role", "=Judge | x", "no")] * int(rng.random() < 0.7):
                for item in [item for item in shipped_instrument().items if item.scope == scope][:4]:
                    rows.append((f"P{paper}", coder, record, primary, item.key, rng.choice([*"0122", "NA", ""])))
    scores = pd.DataFrame(rows, columns=["paper", "coder", "record", "primary", "item", "score"])
    listed = scores[["paper"]].drop_duplicates().assign(title="Invented")
    return {"papers.csv": listed.to_csv(index=False).encode(), "scores.csv": scores.to_csv(index=False).encode()}


@pytest.fixture
def pair(admin, coder, second_coder):
    paper = add_paper(admin.project)
    return (
        coded(admin, coder, paper, ["Agent", "Judge"], A1=0, A2=0),
        coded(admin, second_coder, paper, ["Agent", "Grader"], A1=1, A2=0),
    )


def next_version(admin, changed=()):
    instruments.freeze(admin)
    instruments.start_later_version(admin).items.filter(key__in=changed).update(meaning=F("meaning") + 1)
    carry_forward(admin, instruments.freeze(admin))


def test_the_figures_count_matched_records_and_report_the_others(admin, pair):
    found = figures(admin)
    assert (found["overall"]["n"], found["overall"]["percent"]) == (50, 49 / 50)
    assert found["overall"]["item_range"]["percent"] == [0, 1]
    assert found["items"]["A1"]["confusion"][0] == [0, 1, 0, 0]
    assert found["needs_anchors"] == [{"item": "A1", "between": [0, 1], "times": 1, "of": 1}]
    assert [record["record"] for record in found["unmatched"]] == ["Judge", "Grader"]
    assert "Every rating is the same" in found["items"]["A2"]["undefined"]["alpha_ordinal"]
    assert found["unconfirmed_papers"] == 1

    records = Record.objects.order_by("name", "kind").values_list("pk", flat=True)
    same = [
        records.filter(name="Agent"),
        records.filter(name__in=["Judge", "Grader"]),
        records.filter(kind="call_site"),
    ]
    confirm(admin, pair[0].paper_id, [list(group) for group in same])
    found = figures(admin)
    role_items = sum(item.scope == "role" for item in shipped_instrument().items)
    assert (found["overall"]["n"], found["unmatched"], found["unconfirmed_papers"]) == (50 + role_items, [], 0)


def test_corrections_after_reopening_never_enter_even_when_carried_forward(admin, pair):
    before = figures(admin)
    sheet = unlock(pair[0])
    sheet.scores.filter(item__key="A1").update(value=1)
    sheet.records.filter(name="Judge").update(name="Grader")
    assert figures(admin) == before
    lock(sheet)
    next_version(admin)
    assert get(admin).json()["basis"]["version"] == 2
    assert figures(admin) == before


def test_a_score_counts_only_under_the_meaning_that_it_was_given(admin, pair):
    next_version(admin, changed=["A1"])
    found = figures(admin, version=2)
    assert (found["items"]["A1"]["n"], found["left_out"]["other_meaning"]) == (0, 2)

    for copy in Sheet.objects.filter(version__number=2):
        copy.scores.filter(item__key="A1").update(value=2, meaning=F("meaning") + 1)
        copy.scores.filter(item__key="A2").update(value=copy.pk % 2)
        lock(copy)
    found = figures(admin, version=2)
    assert [found["items"][key]["percent"] for key in ("A1", "A2")] == [1, 1]
    assert figures(admin, version=1)["items"]["A1"]["percent"] == 0


def test_a_recoding_made_after_seeing_the_other_sheet_is_left_out(admin, pair):
    next_version(admin, changed=["A1"])
    for copy in Sheet.objects.filter(version__number=2):
        copy.scores.filter(item__key="A1").update(meaning=F("meaning") + 1)
        Sheet.objects.filter(pk=copy.pk, coder=pair[0].coder).update(independent=False)
        lock(copy)
    found = figures(admin, version=2)
    assert (found["overall"]["n"], found["items"]["A1"]["n"], found["left_out"]["other_meaning"]) == (49, 0, 1)


def test_sheets_that_are_not_independent_and_excluded_papers_are_left_out_and_counted(admin, coder, second_coder, pair):
    coded(admin, coder, other := add_paper(admin.project, "P2"))
    sheet = fill(assigned(admin, second_coder, other))
    Sheet.objects.filter(pk=sheet.pk).update(independent=False)
    lock(sheet)
    Paper.objects.filter(key="P1").update(excluded=True, exclusion_reason="Out of scope")
    found = figures(admin)
    assert (found["papers"], found["overall"]["n"]) == (0, 0)
    assert [reason for reason, count in found["left_out"].items() if count == 1] == [
        "excluded_papers",
        "sheets_not_independent",
        "papers_without_two_independent_sheets",
    ]
    assert "had seen another" in get(admin, "reliability:report").text


def test_withheld_sheets_are_in_no_figure_or_file(admin, pair):
    assigned(admin, admin, pair[0].paper)
    found = get(admin).json()
    assert (found["papers"], found["unmatched"], found["basis"]["withheld_sheets"]) == (0, [], 2)
    assert b"P1" not in get(admin, "reliability:export", "first_ratings.csv").content


def test_an_imported_sheet_with_gaps_counts_as_imported(admin):
    import_corpus(admin, random_tables(1))
    before = figures(admin)
    assert before["overall"]["n"] > 30 and before["left_out"]["unscored"] > 30
    Score.objects.update(status="scored", value=2)
    assert figures(admin) == before


@pytest.mark.parametrize("coders", [("b", "a"), ("a", "b", "=c")])
def test_the_command_reads_each_download_to_the_same_numbers(admin, tmp_path, coders):
    import_corpus(admin, random_tables(2, coders, papers=9))
    found = figures(admin)
    role_item = next(item.key for item in shipped_instrument().items if item.scope == "role")
    for about, of, name, scale in [
        ("scores", "overall", "", "0,1,2"),
        ("scores", "block", "A", "0,1,2"),
        ("scores", "item", "A2", "0,1,2"),
        ("scores", "item", role_item, "0,1,2"),
        ("applicability", "overall", "", "0,1"),
    ]:
        shown = found if about == "scores" else found[about]
        shown = shown[of] if of == "overall" else shown[f"{of}s"][name]
        file = tmp_path / "units.csv"
        file.write_bytes(get(admin, "reliability-api:export", "units.csv", about=about, of=of, name=name).content)
        again = json.loads(CliRunner().invoke(app, ["agreement", str(file), "--json", "--scale", scale]).stdout)
        for key in again["intervals"]:
            assert again[key] == pytest.approx(shown[key])
            assert again["intervals"][key] == pytest.approx(shown["intervals"][key])
        assert [again[key] for key in ("n", "papers", "undefined")] == [shown["n"], shown["papers"], shown["undefined"]]
    assert found["overall"]["intervals"]["alpha_ordinal"]


def test_with_three_coders_cohens_kappa_is_given_for_each_pair(admin):
    import_corpus(admin, random_tables(3, ("a", "b", "c")))
    found = figures(admin)
    assert found["overall"]["cohen_kappa"] is None and len(found["pairs"]) == 3
    for each in found["pairs"]:
        assert figures(admin, coder=each["between"])["overall"]["cohen_kappa"] == pytest.approx(each["cohen_kappa"])
    assert "By pair of coders" in get(admin, "reliability:report").text


def test_an_export_imported_elsewhere_gives_the_same_figures(admin, pair, outsider):
    import_corpus(admin, {name: data.replace(b"P", b"Q") for name, data in random_tables(4).items()})
    judge, grader = (Record.objects.get(name=name) for name in ("Judge", "Grader"))
    confirm(admin, pair[0].paper_id, [[judge.pk, grader.pk]])
    unlock(pair[0]).scores.filter(item__key="A1").update(value=1)
    Record.objects.filter(pk=judge.pk).update(retired=True, name="Gone")
    pair[0].records.filter(name="Agent").update(name="Judge")
    Sheet.objects.filter(paper__key="Q0", coder__handle="a").update(independent=False)
    admin.project.versions.get().items.filter(key="A3").update(meaning=F("meaning") + 1)

    elsewhere = create_project(outsider, "Elsewhere", shipped_instrument())
    import_corpus(elsewhere, {"tables.zip": get(admin, "reports:export", "tables.zip").content})
    before = figures(admin)
    assert before["left_out"]["other_meaning"] and before["left_out"]["sheets_not_independent"]
    assert figures(elsewhere) == before


@pytest.mark.parametrize(
    ("file", "was", "now", "message"),
    [
        ("record_matches.csv", b"P1,second,system", b"P1,third,system", "first_ratings.csv, line .* no such rated"),
        ("first_ratings.csv", b"A1,scored,0", b"A1,scored,7", "first_ratings.csv, line 2: a score is 0, 1 or 2"),
        ("scores.csv", b"P1,second", b"P1,third", 'record_matches.csv, line 6: the scores have no sheet by "second"'),
    ],
)
def test_first_ratings_that_do_not_fit_are_refused(admin, pair, outsider, file, was, now, message):
    archive = zipfile.ZipFile(io.BytesIO(get(admin, "reports:export", "tables.zip").content))
    files = {name: archive.read(name) for name in archive.namelist() if name != "decision_points.csv"}
    elsewhere = create_project(outsider, "Elsewhere", shipped_instrument())
    with pytest.raises(BadFile, match=message):
        import_corpus(elsewhere, files | {file: files[file].replace(was, now)})
    assert not elsewhere.project.papers.exists()


def test_every_page_and_file_opens_with_and_without_ratings(admin, viewer):
    for _ in range(2):
        for route in ("report", "figure", "papers"):
            assert get(viewer, f"reliability:{route}").status_code == 200
        for file in ("units.csv", "agreement.svg", "first_ratings.csv", "record_matches.csv", "agreement.xlsx"):
            assert (response := get(viewer, "reliability:export", file)).status_code == 200
        assert "Confusion" in openpyxl.load_workbook(io.BytesIO(response.content)).sheetnames
        if not Sheet.objects.exists():
            import_corpus(admin, random_tables(5))
    assert get(viewer, coder=["a", "\0"]).status_code == 400
    assert get(viewer, "reliability:figure", of="item", name="Z9").status_code == 404
    assert get(viewer, "reliability:report", coder="nobody").context["summary"]["papers"] == 0


def test_reading_the_ratings_leaves_single_coded_papers_unseen(admin, coder, pair):
    coded(admin, coder, add_paper(admin.project, "P2"))
    get(admin, "reliability:report")
    get(admin, "reliability:export", "units.csv")
    assert set(Sighting.objects.values_list("sheet", flat=True)) == {sheet.pk for sheet in pair}


def test_the_number_of_queries_does_not_grow_with_the_papers(admin, pair):
    def queries():
        client = signed_in(admin)
        with CaptureQueriesContext(connection) as made:
            client.get(reverse("reliability:report", args=[admin.project_id]))
        return len(made)

    few = queries()
    import_corpus(admin, {name: data.replace(b"P", b"Q") for name, data in random_tables(6).items()})
    assert queries() == few


@pytest.mark.parametrize("route", ["reliability-api:agreement", "reliability:report"])
def test_figures_narrowed_to_one_paper_count_as_seeing_its_sheets(admin, coder, second_coder, route):
    papers = [add_paper(admin.project, f"P{year}", year=year) for year in (2024, 2025)]
    for paper in papers:
        coded(admin, coder, paper, A1=0)
        coded(admin, second_coder, paper)
    assert get(admin, route).status_code == 200
    assert not Sighting.objects.exists()
    get(admin, route, year=2025)
    assert [assigned(admin, admin, paper).independent for paper in papers] == [True, False]
