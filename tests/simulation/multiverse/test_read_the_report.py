import random
from xml.etree import ElementTree

import pandas as pd
import pytest
from typer.testing import CliRunner

from simulation.api import find_plan, headline, over_time, run_multiverse
from simulation.cli import app
from simulation.multiverse.figures import curve, trajectories
from tests.simulation.multiverse.planted import ONE_TOKEN, TABULATED, gateway, planted

SMALL = {"population.n": 4, "params.memory": 2, "params.max_rounds": 6, "plan.seeds": 20, "plan.probes": None}
AXES = ["memory_format", "perspective", "parse_failure"]


def first_person_says_m(call):
    return "M" if call.prompt.messages[0].text.startswith("You") else "Q"


@pytest.fixture(scope="module", params=["one_at_a_time", "factorial"])
def summary(request, tmp_path_factory):
    plan = find_plan("odd_llm_multiverse", TABULATED | ONE_TOKEN | SMALL | {"plan.design": request.param}, axes=AXES)
    script = gateway(lambda call: {first_person_says_m(call): 1.0})
    return run_multiverse(plan, tmp_path_factory.mktemp("out"), gateway=script)


def test_the_headline_tells_a_change_from_no_finding_and_from_a_branch_that_never_fired(summary):
    lead, change, quiet, idle, spread = headline(summary)
    assert lead == "P(M) depends on perspective."
    assert "“first person” in place of “third person”, P(M) rose by 1.000" in change and "misreading" in change
    assert quiet.startswith("No difference was found for memory_format. With 20 seeds, one under about 0.")
    assert idle == "Not exercised, and so untested: parse_failure."
    assert spread.startswith("P(M) was 0.000 in each") and "valid reconstructions" in spread


def test_runs_converge_in_the_rounds_that_they_took(tmp_path):
    plan = find_plan(
        "naming_game", {"population.n": 8, "params.max_rounds": 6, "plan.seeds": 40, "plan.bootstrap.resamples": 2}
    )
    summary = run_multiverse(plan, tmp_path, workers=1)
    runs = pd.read_csv(tmp_path / "runs.csv")
    shares = summary["arms"][0]["trajectories"]["share of runs converged"]
    assert shares == [pytest.approx((runs["winner"].notna() & (runs["rounds"] <= n)).mean()) for n in range(1, 7)]
    assert 0 < shares[-1] < 1
    assert "share of runs converged by round" in trajectories(summary)[-1]


def test_the_curve_links_every_arm_and_puts_the_buried_ones_last(summary):
    drawn = ElementTree.fromstring(curve(summary, summary["outcomes"][0], lambda name: f"?{name}&"))
    arms = {f"?{arm['name']}&": arm["buried"] for arm in summary["arms"]}
    links = [(link.get("href"), float(link.find("g/circle").get("cx"))) for link in drawn.iter("a")]
    assert [arms.pop(href) for href, _ in sorted(links, key=lambda link: link[1])] == sorted(
        arm["buried"] for arm in summary["arms"]
    )


def test_a_line_of_any_size_stays_inside_its_figure():
    chance = random.Random(0)
    for _ in range(300):
        centre, width = (chance.choice([0, 1, -1]) * 10 ** chance.uniform(-14, 14) for _ in range(2))
        values = [centre + width * chance.random() for _ in range(chance.randint(1, 9))]
        drawn = ElementTree.fromstring(over_time("<\0>", {"run": values}, 1))
        heights = [float(point.split(",")[1]) for point in drawn.find("polyline").get("points").split()]
        assert 31 <= min(heights) <= max(heights) <= 213, values


def test_replaying_recorded_calls_refuses_to_pass_off_the_folders_own_runs_or_to_call_a_model(tmp_path):
    plan = find_plan("naming_game", TABULATED | ONE_TOKEN | SMALL | {"plan.seeds": 1})
    with gateway(planted, tmp_path / "calls.sqlite") as calling:
        run_multiverse(plan, tmp_path, gateway=calling)
    replay = ["multiverse", str(tmp_path / "plan.yaml"), "--workers", "1", "--recorded", str(tmp_path), "--out"]
    assert "another folder" in CliRunner().invoke(app, [*replay, str(tmp_path)]).output
    more = CliRunner().invoke(app, [*replay, str(tmp_path / "again"), "--set", "params.temperature=0.1"])
    assert more.exit_code == 1 and "no call is recorded" in more.output
