import html
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from coding.instruments import editing
from coding.instruments.services import freeze, start_later_version
from coding.papers.services import exclude
from coding.projects.services import create_project
from coding.reports.demo import create_demo
from coding.sheets.carrying import carry_forward
from coding.sheets.models import Record, Score, Sheet
from coding.sheets.submission import reopen, submit
from tests.analysis.corpora import instrument_of
from tests.analysis.study import assert_published_figures
from tests.cast import add_paper, assigned, fill, signed_in, submitted
from tests.reports.reading import get, statistics, words


def change_meaning(admin, version, key):
    item = version.items.get(key=key)
    return editing.edit_item(admin, version.number, item.pk, item.revision, {"anchor_2": "Stricter."}, True)


def test_the_demo_shows_every_published_figure_and_links_each_to_its_rows(outsider):
    admin = create_demo(outsider)
    assert_published_figures(statistics(admin))
    response = get(admin, "reports:report")
    page = words(response)
    for figure in [
        "Synthetic data · ODD+LLM v1 · both passes · primary call sites",
        "Papers counted 28",
        "System items 1.52",
        "A Cognitive architecture 1.63",
        "E Validation 1.46",
        "all roles 0.48",
        "primary roles 0.53",
        "CR2 100% (28 of 28)",
        "Roles a paper 1.5 from 1 to 3",
        "Call-site items 0.90",
        "Binding 1.14",
        "Resolution 0.37",
        "DR-3 85% (23 of 27)",
        "DR-5 93% (26 of 28)",
        "Undetermined share 77%",
        "236 of 306",
        "full marks 0 of 28",
        "705 in 28 papers: 25.2 a paper (10 to 40)",
        "under 2 new axes a paper after the 14th",
        "Misses 0 of 705",
    ]:
        assert figure in page
    assert re.search(r"DB-6 Token budget 0.39 \S+ to \S+ 28 17 11 0 ", page)
    assert len(re.findall(r"DR-[345] [A-Za-z ]+ 0\.\d\d \S+ to \S+ \d+ \d+ \d+ 0 ", page)) == 3
    assert re.search(r"mechanism 11 .{60,80} 1.00 \(141\).* policy 9 .{60,80} 0.72 \(118\)", page)

    client = signed_in(admin)
    for label, rows in {"1.52": 799, "0.53": 142, "0.90": 366, "77%": 236, "0.72": 118, "705": 705, "28": 28}.items():
        address = html.unescape(re.search(f'href="([^"]+)">{label}</a>', response.text)[1])
        assert f" {rows} rows from the sheets of record" in words(client.get(address))


def test_a_row_links_to_its_score_on_the_sheet(admin, coder):
    sheet = submitted(admin, coder, CR1=0)
    address = reverse("sheets:sheet", args=[admin.project_id, sheet.pk])
    for route, query in {"reports:scores": {"state": "zeros"}, "reports:points": {}}.items():
        assert f"{address}?item=CR1&amp;record={sheet.records.get(kind='role').pk}" in get(admin, route, **query).text


def test_an_empty_report_says_what_to_do(admin, coder):
    fill(assigned(admin, coder))
    assert "Nothing to report yet" in words(get(admin, "reports:report"))
    assert (statistics(admin)["papers"], statistics(admin)["scopes"]["system"]["mean"]) == (0, None)
    assert "No coded paper matches" in words(get(admin, "reports:report", stratum="games"))


def test_filters_narrow_the_papers_and_are_named(admin, coder):
    for key, stratum, value in [("a", "games", 0), ("b", "Games", 1), ("c", "", 2)]:
        submitted(admin, coder, add_paper(admin.project, key, stratum=stratum), value)
    assert statistics(admin, stratum="GAMES")["scopes"]["system"]["mean"] == 0.5
    assert statistics(admin, stratum="(not set)")["scopes"]["system"]["mean"] == 2
    assert statistics(admin, **{"pass": 2})["papers"] == 0
    assert "pass 1 · all call sites" in words(get(admin, "reports:report", call_sites="all", **{"pass": 1}))


def test_the_first_sheet_submitted_counts_until_there_is_a_consensus(admin, coder, second_coder):
    slow = fill(assigned(admin, coder), 0)
    submitted(admin, second_coder, slow.paper, 2)
    submit(coder, slow.pk)
    found = statistics(admin)
    assert (found["items"]["A1"]["mean"], found["awaiting_adjudication"]) == (2, 1)
    fill(Sheet.objects.create(paper=slow.paper, version=slow.version, coding_pass=1, counted_at=timezone.now()), 1)
    found = statistics(admin)
    assert (found["items"]["A1"]["mean"], found["awaiting_adjudication"]) == (1, 0)


def test_an_excluded_paper_leaves_the_statistics(admin, coder):
    submitted(admin, coder, value=2)
    sheet = submitted(admin, coder, value=0)
    exclude(admin, admin.project.papers.filter(pk=sheet.paper_id), "No interaction")
    found = statistics(admin)
    assert (found["papers"], found["excluded"], found["items"]["A1"]["mean"]) == (1, 1, 2)
    assert found["decision_points"]["total"] == 0


def test_a_score_counts_after_a_change_of_meaning_only_once_recoded(admin, coder):
    sheet = submitted(admin, coder)
    item = change_meaning(admin, sheet.version, "A1")
    found = statistics(admin)
    assert (found["items"]["A1"]["n"], found["items"]["A1"]["unscored"], found["items"]["A2"]["n"]) == (0, 1, 1)
    assert "1 score awaits recoding" in words(get(admin, "reports:report"))
    assert "1 row from" in words(get(admin, "reports:scores", state="to_recode"))

    reopen(admin, sheet.pk, "Recoding")
    Score.objects.filter(sheet=sheet, item=item).update(meaning=item.meaning, value=1)
    found = statistics(admin)
    assert (found["items"]["A1"]["mean"], found["basis"]["scores_to_recode"], found["basis"]["open_sheets"]) == (
        1,
        0,
        1,
    )


def test_a_later_version_counts_earlier_scores_on_unchanged_items(admin, coder):
    submitted(admin, coder, A3=0)
    freeze(admin)
    draft = start_later_version(admin)
    change_meaning(admin, draft, "A1")
    editing.set_retired(admin, 2, draft.items.get(key="A3").pk, True)
    first, second = statistics(admin), statistics(admin, version=2)
    assert (first["basis"]["version"], first["items"]["A1"]["n"], first["decision_points"]["total"]) == (1, 1, 1)
    assert (second["items"]["A1"]["n"], second["items"]["A2"]["n"], second["decision_points"]["total"]) == (0, 1, 0)
    assert "A3" not in second["items"]

    piloted = submitted(admin, coder, add_paper(admin.project, "Pilot", coding_pass=1))
    assert statistics(admin)["items"] == first["items"]
    piloted.paper.excluded = True
    piloted.paper.save()
    first = statistics(admin)

    carry_forward(admin, freeze(admin))
    copy = Sheet.objects.get(carried_from__isnull=False)
    copy.scores.filter(item__key="A1").update(meaning=2)
    submit(coder, copy.pk)
    latest = statistics(admin)
    assert (latest["basis"]["version"], latest["items"]["A1"]["n"], latest["awaiting_adjudication"]) == (2, 1, 0)
    assert statistics(admin, version=1) == first


def test_retired_records_and_decision_points_do_not_count(admin, coder):
    sheet = assigned(admin, coder)
    judge = Record.objects.create(sheet=sheet, kind="role", name="judge")
    fill(sheet, CR1=0, A1=0).decision_points.filter(item__key="A1").update(retired=True)
    Record.objects.filter(pk=judge.pk).update(retired=True)
    Sheet.objects.update(counted_at=timezone.now())
    found = statistics(admin)
    assert (found["items"]["CR1"]["n"], found["roles"]["max"], found["decision_points"]["total"]) == (1, 1, 1)


def test_another_instrument_shows_only_the_figures_that_it_has(outsider):
    admin = create_project(outsider, "Other", instrument_of(("Q1", "items", "system", "")))
    submitted(admin, admin, value=1)
    page = words(get(admin, "reports:report"))
    assert "System items 1.00" in page
    assert not re.search("Undetermined|Role items|Layer", page)


def test_the_heat_map_is_paged_and_searched(admin, coder, monkeypatch):
    monkeypatch.setattr("coding.reports.report.HEAT_MAP_PAPERS", 2)
    for key in ["first", "second", "third"]:
        submitted(admin, coder, add_paper(admin.project, key, title=f"<i>{key}</i>"))
    assert re.findall(r"paper=(\w+)", get(admin, "reports:heat_map", page=2).text) == ["third"]
    found = get(admin, "reports:heat_map", find="<I>SEC").text
    assert re.findall(r"paper=(\w+)", found) == ["second"]
    assert "<i>" not in found.lower()
    assert "No counted paper" in get(admin, "reports:heat_map", find="(").text


@pytest.mark.parametrize("query", [{"version": 9}, {"version": 10**30}, {"stratum": "\0"}, {"call_sites": "some"}])
def test_a_bad_address_is_explained(admin, query):
    assert get(admin, "reports:report", **query).status_code == 400
    assert next(iter(query)) in get(admin, "reports-api:statistics", **query).json()["detail"]


def test_queries_do_not_grow_with_the_papers(admin, coder, second_coder):
    client, counts = signed_in(admin), []
    for papers in (2, 3):
        for _ in range(papers):
            submitted(admin, second_coder, submitted(admin, coder, value=1).paper)
        with CaptureQueriesContext(connection) as queries:
            client.get(reverse("reports:report", args=[admin.project_id]))
        counts.append(len(queries))
    assert counts[0] == counts[1] <= 22
