import csv
import json
from collections import Counter

import pytest
import yaml
from typer.testing import CliRunner

from simulation.api import ScenarioError, SimulationError, find_plan, run_multiverse, run_scenario
from simulation.cli import app
from simulation.multiverse import workers
from tests.simulation.multiverse.planted import MODEL, ONE_TOKEN, TABULATED, gateway, planted

QUICK = {
    "bootstrap": {"resamples": 4, "seeds_each": 5},
    "outcomes": [{"name": "on M", "metric": "winner", "equals": "M"}],
}
PAIRING = {"name": "pairing", "key": "policy.kind", "levels": ["random_pair", "perfect_matching"]}
SMALL = {"population.n": 4, "params.memory": 2, "params.max_rounds": 3, "params.convergence": "success_rate"}


def plan_of(tmp_path, **keys):
    (tmp_path / "plan.yaml").write_text(
        yaml.safe_dump({"name": "test", "scenario": "naming_game"} | QUICK | keys, sort_keys=False)
    )
    return find_plan(str(tmp_path / "plan.yaml"))


def rows(out):
    with (out / "runs.csv").open(newline="") as file:
        return list(csv.DictReader(file))


def test_a_scenario_alone_is_one_arm_whose_unconverged_runs_stay_in(tmp_path):
    settings = ["--set", "params.max_rounds=7", "--set", "plan.bootstrap.resamples=5"]
    done = CliRunner().invoke(app, ["multiverse", "naming_game", "--seeds", "60", "--out", str(tmp_path), *settings])
    assert done.exit_code == 0, done.output
    winners = Counter(row["winner"] for row in rows(tmp_path))
    [arm] = json.loads((tmp_path / "summary.json").read_text())["arms"]
    assert arm["outcomes"]["winner=M"]["estimate"] == winners["M"] / 60
    assert (
        arm["outcomes"]["interactions"] | {"censored": winners[""], "cap": 168, "median": None}
        == arm["outcomes"]["interactions"]
    )
    assert 30 < winners[""] < 60
    assert arm["decided_by"] == "published policy (Claude 3.5 Sonnet)"


def test_adding_seeds_keeps_the_runs_made_and_equals_asking_for_all_at_once(tmp_path):
    run_multiverse(plan_of(tmp_path, axes=[PAIRING], seeds=10), tmp_path / "twice")
    made = {path: path.stat().st_mtime_ns for path in tmp_path.glob("twice/arms/*/seeds-*")}
    plan = plan_of(tmp_path, axes=[PAIRING], seeds=25)
    assert run_multiverse(plan, tmp_path / "twice") == run_multiverse(plan, tmp_path / "once")
    assert rows(tmp_path / "twice") == rows(tmp_path / "once")
    assert [path.stat().st_mtime_ns for path in made] == list(made.values()) != []


def test_a_folder_refuses_runs_of_a_changed_table(tmp_path):
    table = tmp_path / "table.csv"
    table.write_text("own_history,partner_history,n_Q,n_M\n,,0,9\n")
    plan = plan_of(tmp_path, settings={"params.table": "table.csv"})
    run_multiverse(plan, tmp_path / "out")
    table.write_text("own_history,partner_history,n_Q,n_M\n,,9,0\n")
    with pytest.raises(SimulationError, match="other settings or files"):
        run_multiverse(plan, tmp_path / "out")
    assert {row["winner"] for row in rows(tmp_path / "out")} == {"M"}


def test_another_process_gives_the_same_results_and_hands_back_what_needs_the_model(tmp_path, monkeypatch):
    axes = [PAIRING, {"name": "score", "key": "params.score", "levels": ["window", "cumulative"]}]
    plan = plan_of(tmp_path, axes=axes, design="factorial", settings=SMALL | TABULATED | ONE_TOKEN, seeds=300)
    alone = run_multiverse(plan, tmp_path / "one", gateway=gateway())
    threads, first = set(), workers.threading.Event()

    def progress(stage, done, total):
        threads.add(workers.threading.current_thread())
        # This process waits after its first arm, until the other has done one.
        if workers.threading.current_thread() is not workers.threading.main_thread():
            first.set()
        elif done:
            first.wait(100)

    assert run_multiverse(plan, tmp_path / "two", gateway=gateway(), workers=2, progress=progress) == alone
    assert len(threads) == 2


@pytest.mark.parametrize("way", [MODEL, TABULATED | ONE_TOKEN])
def test_a_spent_budget_pauses_and_a_raised_one_finishes_without_paying_twice(tmp_path, way):
    asked = Counter()

    def counting(call):
        asked[call.id] += 1
        return planted(call)

    def attempt(folder, calls):
        plan = plan_of(tmp_path, axes=[PAIRING], settings=SMALL | way, seeds=3, budget={"calls": calls})
        return run_multiverse(plan, tmp_path / folder, gateway=gateway(counting, tmp_path / folder / "calls.sqlite"))

    paused = attempt("out", 12)
    assert (paused["status"], paused["cost"]["calls"]) == ("paused", 12)
    assert Counter(row["status"] for row in rows(tmp_path / "out"))["unfinished"] == paused["runs"]["unfinished"] > 0
    finished = attempt("out", 1000)
    assert set(asked.values()) == {1}
    assert finished == attempt("unbroken", 1000)
    assert finished["runs"]["completed"] == 6


SCRIPT = """
import json, pathlib, sys
given = dict(zip(sys.argv[1::2], sys.argv[2::2]))
seed, dose = int(given["--seed"]), json.loads(pathlib.Path(given["--config"]).read_text())["dose"]
if (seed, dose) == (1, 2) and not pathlib.Path("mended").exists():
    sys.exit("=broken <b>")
pathlib.Path(given["--out"], "result.json").write_text(json.dumps({"metrics": {"y": seed + dose, "list": [1.0]}}))
"""


def test_an_adapters_failed_run_is_counted_apart_in_the_report_and_tried_again(tmp_path):
    (tmp_path / "model.py").write_text(SCRIPT)
    scenario = {"name": "s", "params": {"dose": 0}, "adapter": {"kind": "script", "options": {"command": ["model.py"]}}}
    axis = {"name": "dose", "key": "params.dose", "levels": {"none": 0, "=<i>$2$": 2}}
    plan = plan_of(tmp_path, scenario=scenario, axes=[axis], seeds=3, outcomes=[])
    arm = run_multiverse(plan, tmp_path / "out")["arms"][1]
    assert (arm["runs"]["failed"], arm["contrasts"]["y"]["n"], arm["contrasts"]["y"]["difference"]) == (1, 2, 2)
    failed = rows(tmp_path / "out")[4]
    assert (failed["status"], failed["y"], failed["dose"]) == ("failed", "", "'=<i>$2$")
    page = (tmp_path / "out/report.html").read_text()
    assert "broken &lt;b&gt;" in page and "<i>" not in page and "://" not in page
    assert "=&lt;i&gt;$2$" in (tmp_path / "out/figures/curve-1.svg").read_text()
    (tmp_path / "mended").touch()
    assert run_multiverse(plan, tmp_path / "out")["runs"] == {"completed": 6, "failed": 0, "unfinished": 0}


def test_the_report_labels_published_values_buried_arms_and_branches_that_never_fired(tmp_path):
    plan = find_plan("odd_llm_multiverse", TABULATED | ONE_TOKEN | SMALL, axes=["perspective", "parse_failure"])
    summary = run_multiverse(plan, tmp_path, gateway=gateway(lambda call: planted(call, invalid=0)))
    assert [(arm["buried"], arm["not_exercised"]) for arm in summary["arms"]] == [(0, 0), (1, 0), (0, 1)]
    assert summary["arms"][0]["published_intervals"]["P(M)"] == pytest.approx((0.18, 0.57), abs=0.005)
    page = (tmp_path / "report.html").read_text()
    for words in ("Not exercised", "Misreadings (buried)", "published values", "What this could detect", "<svg"):
        assert words in page


def test_each_model_has_its_own_baseline_and_exclusions_hold(tmp_path):
    models = {name: {"params.table": name} for name in ("claude", "llama3")}
    plan = plan_of(
        tmp_path, axes=[PAIRING], models=models, exclude=[{"model": "claude", "pairing": "perfect_matching"}]
    )
    arms = run_multiverse(plan, tmp_path / "out")["arms"]
    assert [(arm["name"], arm["baseline"]) for arm in arms] == [
        ("claude: baseline", "claude: baseline"),
        ("llama3: baseline", "llama3: baseline"),
        ("llama3: perfect_matching", "llama3: baseline"),
    ]


def test_what_could_be_detected_holds_for_the_least_sensitive_model(tmp_path):
    def reach(*names):
        plan = plan_of(tmp_path, axes=[PAIRING], seeds=40, models={name: {"params.table": name} for name in names})
        return run_multiverse(plan, tmp_path / "out")["outcomes"][0]["detectable"]["difference"]

    assert reach("llama3") < reach("llama3", "claude") == reach("claude", "llama3")


def test_a_scenario_that_cannot_be_stacked_runs_seed_by_seed(tmp_path):
    plan = find_plan("prisoners_dilemma", {"plan.seeds": 2})
    run_multiverse(plan, tmp_path)
    alone = run_scenario(plan.scenario, 1).metrics
    assert {name: float(rows(tmp_path)[1][name]) for name in alone} == alone


def axis(key, *levels):
    return {"axes": [{"name": "x", "key": key, "levels": list(levels)}]}


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        (axis("params.memry", 1, 2), "did you mean 'memory'"),
        (axis("params.match", 100, 1), "no prompt is read"),
        (axis("params.score", "window", "cumulative"), "no prompt is read"),
        (axis("params.temperature", 0.5, 1), "no prompt is read"),
        (axis("params.memory", 1, 1), "given twice"),
        (axis("params.memory_format", "table", "prose") | {"settings": MODEL}, "arm 'prose'.*must be"),
        (axis("params.memory", 1, 2) | {"settings": {"params.memory": 3}}, "cannot also be set"),
        (axis("params.memory", 1, 2) | {"exclude": [{"x": 1}]}, "leave out the baseline"),
        (axis("params.memory", 1, 2) | {"exclude": [{"x": 3}]}, "unknown level"),
        ({"outcomes": [{"name": "y", "metric": "winer"}]}, "did you mean 'winner'"),
        ({"settings": MODEL | {"params.endpoint": "nowhere"}}, "unknown endpoint"),
        ({"seed": 3}, "did you mean 'seeds'"),
    ],
)
def test_a_mistake_in_any_arm_is_found_before_the_first_call(tmp_path, keys, cause):
    with pytest.raises(ScenarioError, match=cause):
        run_multiverse(plan_of(tmp_path, **keys), tmp_path / "out", gateway=gateway(None))
    assert not (tmp_path / "out").exists()


def test_a_shorter_memory_is_no_prompt_axis(tmp_path):
    summary = run_multiverse(plan_of(tmp_path, **axis("params.memory", 5, 4)), tmp_path / "out")
    assert [arm["name"] for arm in summary["arms"]] == ["baseline", "x=4"]
