import numpy as np
import pytest

from simulation.api import Scenario, ScenarioError, example, read_scenario, run_scenario, run_sweep
from simulation.core.scenario import dump_yaml, load_yaml, parse_settings


def still(population, steps=(), **more):
    steps = [*steps, {"run": {"ticks": 1}}]
    return Scenario(name="still", population=population, policy={"kind": "explicit"}, steps=steps, **more)


def test_synthetic_columns_follow_their_distributions_and_not_the_populations_size():
    columns = {"u": {"uniform": [2, 4]}, "z": {"normal": [10, 2]}, "w": {"weighted": {"a": 3, "b": 1}}}
    columns |= {"c": {"choice": [1, 2]}, "v": {"value": False}}
    world, few = (run_scenario(still({"n": n, "columns": columns}), 1).world for n in (20_000, 5))
    u, z, w, c, v = (world.column(f"agent.{name}") for name in "uzwcv")
    found = [u.min(), u.max(), z.mean(), z.std(), np.mean(w == "a"), c.mean(), v.sum(), np.corrcoef(u, z)[0, 1]]
    assert found == pytest.approx([2, 4, 10, 2, 0.75, 1.5, 0, 0], abs=0.04)
    assert few.row("agent", 4) == world.row("agent", 4)


@pytest.mark.parametrize(
    "text",
    [
        "name,age,stance,votes,zip\nA,30,0.5,true,0123\nB,41,-1,false,4567\n",
        "\ufeffname;age;stance;votes;zip\r\n\r\nA; 30;0,5;TRUE;0123\r\n;;;;\r\nB;41;-1;FALSE;4567",
        "Wave 1\t\t\t\t\nname\tage\tstance\tvotes\tzip\nA\t30\t.5\tTrue\t0123\nB\t41\t-1\tFalse\t4567\n",
    ],
)
def test_a_population_is_read_from_csv_however_it_was_saved(text, tmp_path):
    (tmp_path / "people.csv").write_text(text)
    world = run_scenario(still({"csv": "people.csv"}, folder=str(tmp_path)), 0).world
    assert world.count("agent") == 2
    assert world.row("agent", 0) == {"name": "A", "age": 30, "stance": 0.5, "votes": True, "zip": "0123"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name,balance\nA,3\nB,lots", "line 3: balance holds int values, and not 'lots'"),
        ("name,age\nA,3\nB,", "line 3: age holds int values, and not ''"),
        ('name,income\nA,"1,500"', "line 2: income holds"),
        ("Wave 1\nname,age\nA,3", "line 2: .*the header must be the first row"),
        ("name,name\nA,B", "line 1: .*its own name"),
    ],
)
def test_a_bad_row_is_named_by_its_line(text, message, tmp_path):
    (tmp_path / "people.csv").write_text(text)
    with pytest.raises(ScenarioError, match=f"people.csv, {message}"):
        run_scenario(still({"csv": "people.csv"}, folder=str(tmp_path), modules=[{"kind": "ledger"}]), 0)


def test_an_intervention_reaches_an_exact_share_of_those_who_qualify_alone_or_stacked():
    columns = {"old": {"choice": [True, False]}, "told": {"value": 0}}
    step = {"intervene": {"agents": {"where": "agent.old", "share": 0.5}, "set": {"agent.told": 1}}}
    metrics = [{"kind": "column_mean", "options": {"column": "agent.told"}}]
    scenario = Scenario(name="told", population={"n": 40, "columns": columns}, steps=[step], metrics=metrics)
    alone = [run_scenario(scenario, seed) for seed in range(4)]
    for world in (result.world for result in alone):
        old, told = world.column("agent.old"), world.column("agent.told")
        assert (told[old].sum(), told[~old].sum()) == (round(old.sum() / 2), 0)
    assert run_sweep(scenario, range(4)).outcomes["column_mean"].tolist() == [r.metrics["column_mean"] for r in alone]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"modules.feed.options.windw": 2}, "modules.1.options.windw: .*did you mean 'window'"),
        ({"modules.fed.options.window": 2}, "did you mean 'feed'"),
        ({"population.size": 2}, "population.size: unknown key"),
        ({"population.n": 0}, "population: give `n`"),
        ({"population.n": 5}, "modules.0.options.degree: among 5 agents"),
        ({"population.columns.stance": {"choice": ["left"]}}, "population.columns.stance: .*holds float"),
        ({"executors.0.options.state": ["agent.stanse"]}, "executors.0.options.state: .*'agent.stance'"),
        ({"executors.0.options.components": ["persone"]}, "executors.0.options.components: .*'persona'"),
        ({"executors.0.options.actions": ["post"]}, "executors.0.options.actions: exactly one"),
        ({"executors": []}, "executors: .*none"),
        ({"modules.memory.options.keep": ["fed"]}, "modules.3.options.keep: .*'feed'"),
        ({"providers.0": {"kind": "cache", "name": "agents", "options": {"provider": "agents"}}}, "on itself"),
        ({"steps.1.questionnaire.instrument": "x"}, "steps.1.questionnaire.instrument: "),
        ({"steps.1.questionnaire.agents.ids": [100]}, "steps.1.questionnaire.agents.ids: there is no agent 100"),
        ({"steps.1": {"intervene": {"set": {"agent.stance": "x"}}}}, "steps.1.intervene.set.agent.stance: "),
        ({"steps.1": {"checkpoint": "../x"}}, "steps.1.checkpoint: "),
        ({"steps.0.checkpoint": "x"}, "steps.0: .*exactly one of"),
    ],
)
def test_a_mistake_is_named_by_its_path_before_anything_runs(changes, message, tmp_path):
    with pytest.raises(ScenarioError, match=message):
        run_scenario(example("echo_chamber", changes), 0, out=tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_values_are_read_as_their_author_meant_and_written_back_the_same(tmp_path):
    settings = parse_settings(["a=no", "b=1e-3", "c=12:30", "d=[Q, 007]", "e=x=y", "f=true", "g='1e3'", "h=1_000"])
    assert list(settings.values()) == ["no", 0.001, "12:30", ["Q", "007"], "x=y", True, "1e3", 1000]
    assert load_yaml(dump_yaml(settings)) == settings
    (tmp_path / "twice.yaml").write_text("name: a\nname: b")
    with pytest.raises(ScenarioError, match=r"(?s)twice.yaml, line 2.*'name' is given twice"):
        read_scenario(tmp_path / "twice.yaml")


@pytest.mark.parametrize(("ticks", "kept"), [(2, [2]), (3, [3, "a"]), (9, [3, "a", 6, "b"])])
def test_ticks_stretch_the_last_run_or_cut_the_steps_short(ticks, kept):
    steps = [{"run": {"ticks": 3}}, {"checkpoint": "a"}, {"run": {"ticks": 2}}, {"checkpoint": "b"}]
    scenario = example("ledger", {"steps": steps}).lasting(ticks)
    assert [step.checkpoint or step.run.ticks for step in scenario.steps] == kept
