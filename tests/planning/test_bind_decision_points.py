import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from coding.consensus import adjudication
from coding.errors import Refusal
from coding.planning import services
from coding.planning.choices import DraftAxis
from coding.planning.points import offered_points
from coding.planning.suggestions import bind, likely, plain_setting
from coding.sheets.models import Sighting
from simulation.api import catalogue_of, offered_scenarios, server_registry, shipped_instrument
from tests.cast import signed_in, submitted
from tests.planning.scenes import changed, coded, drafted, edited


def usual_axes():
    for item in shipped_instrument().items:
        for usual in item.axes:
            yield DraftAxis(name=usual.name, item=item.key, levels=[{"name": name} for name in usual.levels])


def bound(scenario):
    catalogue, found = catalogue_of(offered_scenarios()[scenario], server_registry()), {}
    for axis in usual_axes():
        if setting := plain_setting(catalogue, axis):
            bind(axis, setting)
            found[axis.name] = (axis.key, [level.value for level in axis.levels])
    return found


def test_of_all_the_instruments_usual_axes_only_the_plain_ones_are_bound():
    assert bound("naming_game") == {
        "temperature": ("params.temperature", ["0", "0.7", "1"]),
        "update scheme": ("call_sites.choose.scheduling", ["sequential", "simultaneous", "asynchronous"]),
        "pairing": ("policy.kind", ["random_pair", "perfect_matching"]),
        "perspective": ("params.perspective", ["third", "first"]),
        "memory format": ("params.memory_format", ["table", "narrative", "json"]),
        "score": ("params.score", ["window", "cumulative"]),
        "memory order": ("params.memory_order", ["newest_first", "oldest_first"]),
        "parsing method": ("call_sites.choose.resolution.parser.kind", ["pattern", "json", "", ""]),
        "several answers": ("call_sites.choose.resolution.parser.pick", ["first", "last", ""]),
    }


def test_the_settings_come_from_the_scenario_itself():
    found = bound("echo_chamber")
    assert found["feed ranking"] == ("params.ranking", ["", "popular", "similar", ""])
    assert found["memory order"] == ("call_sites.act.binding.history.memory.order", ["newest_first", "oldest_first"])


def test_a_level_that_denies_a_value_does_not_get_it():
    setting = catalogue_of(offered_scenarios()["naming_game"], server_registry()).settings["params.memory_format"]
    axis = DraftAxis(levels=[{"name": name} for name in ("not a table", "JSON or narrative", "As Bullets")])
    bind(axis, setting)
    assert [level.value for level in axis.levels] == ["", "", "bullets"]


def test_an_item_offers_the_parameter_that_feeds_its_field_first():
    catalogue = catalogue_of(offered_scenarios()["naming_game"], server_registry())
    assert likely(catalogue, DraftAxis(name="what then", item="dr3"))[0].key == "params.retries"


def test_ticking_binds_the_levels_with_the_scenarios_own_as_baseline(admin, coder):
    point = coded(admin, coder)["pairing"]
    draft = drafted(admin, point.sheet.paper)
    for _ in range(2):
        services.edit(admin, draft.pk, action=f"tick {point.pk}")
    [axis] = services.find(admin, draft.pk).plan.axes
    assert (axis.key, axis.item, axis.decision_point) == ("policy.kind", "DG2", point.question)
    assert list(axis.levels.items()) == [("random pair", "random_pair"), ("perfect matching", "perfect_matching")]
    services.edit(admin, draft.pk, action=f"untick {point.pk}")
    assert services.find(admin, draft.pk).plan.axes == []


def test_a_point_with_no_plain_setting_waits_for_one_and_keeps_typed_values(admin, coder):
    point = coded(admin, coder)["serving precision"]
    draft = drafted(admin, point.sheet.paper)
    services.edit(admin, draft.pk, action=f"tick {point.pk}")
    ready = services.find(admin, draft.pk)
    [axis] = ready.draft.choices.axes
    assert ready.problems == [(f"axes.{axis.id}.key", "Choose the setting that “serving precision” changes.")]
    edited(admin, draft, f"axes.{axis.id}.key", "", "params.committed")
    edited(admin, draft, f"axes.{axis.id}.levels.{axis.levels[0].id}.value", "", "my own words")
    edited(admin, draft, f"axes.{axis.id}.key", "params.committed", "roles.player.precision")
    assert [level.value for level in services.find(admin, draft.pk).draft.choices.axes[0].levels] == [
        "my own words",
        "",
    ]


def test_another_papers_point_is_refused(admin, coder):
    point, draft = coded(admin, coder)["pairing"], drafted(admin, submitted(admin, coder).paper)
    with pytest.raises(Refusal, match="no such decision point"):
        services.edit(admin, draft.pk, action=f"tick {point.pk}")
    with pytest.raises(Refusal, match="no decision point"):
        changed(admin, draft, axes=[{"point": point.pk}])


def test_the_consensus_comes_first_and_a_sight_of_the_sheets_is_recorded(admin, coder, second_coder):
    paper = coded(admin, coder)["pairing"].sheet.paper
    coded(admin, second_coder, paper)
    draft = drafted(admin, paper)
    page = signed_in(admin).get(reverse("planning:draft", args=[admin.project_id, draft.pk])).text
    assert all(
        words in page for words in ("Which pairing was used?", "third person / first person", "agents recall past")
    )
    assert Sighting.objects.filter(member=admin, how="experiment").count() == 2
    adjudication.submit(admin, paper.pk)
    assert offered_points(admin, paper.pk)[0].source == "Consensus"


def test_the_page_makes_as_many_queries_for_fifty_points_as_for_four(admin, coder):
    client, counts = signed_in(admin), []
    for paper in (coded(admin, coder)["pairing"].sheet.paper, submitted(admin, coder, value=1).paper):
        address = reverse("planning:draft", args=[admin.project_id, drafted(admin, paper).pk])
        with CaptureQueriesContext(connection) as queries:
            assert client.get(address).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]
