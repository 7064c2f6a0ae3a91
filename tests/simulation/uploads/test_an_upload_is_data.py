"""Each file named here exists and would work, so only confinement explains a refusal."""

import pytest
from typer.testing import CliRunner

from simulation.api import (
    Gateway,
    Plan,
    Scenario,
    ScenarioError,
    check_uploaded,
    confine,
    example,
    find_plan,
    offered_scenarios,
    read_scenario,
    read_uploaded,
    read_uploaded_plan,
    run_multiverse,
    run_scenario,
)
from simulation.cli import app
from simulation.core.scenario import dump_yaml, load_yaml
from simulation.llm.endpoints import Endpoint
from simulation.multiverse.arms import arms_of
from simulation.plugins import default_registry
from tests.simulation.uploads.parts import DEMO, plan, upload

TABLE = "own_history,partner_history,n_Q,n_M\n,,5,5\n"
NOT_INSTALLED = "an upload cannot name a file, a command or a URL"


@pytest.fixture
def outside(tmp_path, monkeypatch):
    """The working folder, with files that are not installed. Its program must never run."""
    (tmp_path / "mine.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w').close()\ndef register(registry): pass\n")
    (tmp_path / "people.csv").write_text("age\n" + "30\n" * 24)
    (tmp_path / "table.csv").write_text(TABLE)
    (tmp_path / "game.yaml").write_text(upload())
    monkeypatch.chdir(tmp_path)
    yield tmp_path
    assert not (tmp_path / "ran").exists()


def naming(key, file):
    """The settings that name a file there."""
    return {
        "plugins.0": {"plugins": [file]},
        "population.csv": {"population.csv": file},
        "providers.0.options.table": {"params.table": file},
        "providers.1.options.run": {"providers.1": {"kind": "surrogate", "options": {"run": file}}},
        "adapter.options.command": {"adapter": {"kind": "script", "options": {"command": [file]}}},
        "adapter.options.database": {"adapter": {"kind": "oasis", "options": {"database": file}}},
    }[key]


FILES = [
    ("plugins.0", "mine.py"),
    ("population.csv", "people.csv"),
    ("providers.0.options.table", "table.csv"),
    ("providers.1.options.run", "run-0"),
    ("adapter.options.command", "mine.py"),
    ("adapter.options.database", "people.csv"),
]


@pytest.mark.parametrize(("key", "file"), FILES)
@pytest.mark.parametrize("form", ["{file}", "{folder}/{file}", "../../{file}", "file://{folder}/{file}"])
def test_a_file_a_command_or_a_url_is_refused(outside, install, key, file, form):
    for shelf in ("plugins", "scripts", "data"):
        install(f"{shelf}/other.py", "")
    with pytest.raises(ScenarioError, match=rf"^mine\.yaml, {key}: {NOT_INSTALLED}"):
        read_uploaded(upload(settings=naming(key, form.format(file=file, folder=outside))), "mine.yaml")


@pytest.mark.parametrize(("key", "file"), FILES)
@pytest.mark.parametrize("way", ["settings", "models", "axes"])
def test_a_plan_cannot_bring_one_in_later(outside, key, file, way):
    [(dotted, value)] = naming(key, str(outside / file)).items()
    harmless = {
        "plugins": [],
        "params.table": "claude",
        "providers.1": example("naming_game").providers[1].model_dump(),
    }
    part = {
        "settings": {dotted: value},
        "models": {"first": {}, "second": {dotted: value}},
        "axes": [{"name": "a", "key": dotted, "levels": {"fine": harmless.get(dotted), "not": value}}],
    }[way]
    with pytest.raises(ScenarioError, match=f"{key}: {NOT_INSTALLED}"):
        read_uploaded_plan(plan(**{way: part}), "plan.yaml")
    with pytest.raises(ScenarioError, match=f"{key}: {NOT_INSTALLED}"):
        check_uploaded(Plan(name="in code", scenario=example("naming_game"), **{way: part}))


def test_a_program_on_the_path_is_refused():
    with pytest.raises(ScenarioError, match=f"command: {NOT_INSTALLED}"):
        read_uploaded("name: x\nadapter: {kind: script, options: {command: ['true']}}", "mine.yaml")


def test_a_folder_is_refused(outside):
    with pytest.raises(ScenarioError, match="folder: an upload cannot name a folder"):
        read_uploaded(upload(folder=str(outside)), "mine.yaml")
    with pytest.raises(ScenarioError, match="folder: an upload cannot name a folder"):
        read_uploaded_plan(plan(settings={"folder": str(outside)}), "plan.yaml")
    with pytest.raises(ScenarioError, match="folder: an upload cannot name a folder"):
        confine(read_scenario(outside / "game.yaml"))


def test_a_plan_cannot_name_its_scenario_by_path(outside):
    with pytest.raises(ScenarioError, match="plan.yaml, scenario: an upload cannot name a file"):
        read_uploaded_plan(plan(scenario="game.yaml"), "plan.yaml")


def test_an_upload_cannot_free_itself():
    assert read_uploaded(upload(confined=False), "mine.yaml").confined
    assert read_uploaded_plan(plan(scenario=load_yaml(upload(confined=False))), "plan.yaml").scenario.confined
    for off in (False, "no", 0, None):
        with pytest.raises(ScenarioError, match="confined: an upload stays confined"):
            read_uploaded_plan(plan(settings={"confined": off}), "plan.yaml")


def test_yaml_tags_are_refused():
    with pytest.raises(ScenarioError, match="line 2: YAML tags are not read"):
        read_uploaded("name: x\ndescription: !!python/object/apply:builtins.str [a]", "mine.yaml")


def test_the_environment_is_out_of_reach(monkeypatch):
    monkeypatch.setenv("SENTINEL", "Z")
    with pytest.raises(ScenarioError, match="unknown parameter 'SENTINEL'"):
        read_uploaded(upload(settings={"params.committed_name": "Q", "modules.0.options.memory": "${SENTINEL}"}), "a")
    for key in ("key_variable", "url"):
        with pytest.raises(ScenarioError, match=f"roles.player.{key}: unknown key"):
            read_uploaded(upload(settings=DEMO | {f"roles.player.{key}": "SENTINEL"}), "mine.yaml")


@pytest.mark.parametrize("model", ["{folder}", "./model", "a/../b", "~/model", "file://model"])
def test_a_model_is_a_name_and_no_path(tmp_path, model):
    with pytest.raises(ScenarioError, match="roles.player.model: .* cannot name a path or a URL"):
        read_uploaded(upload(settings={"params.model": model.format(folder=tmp_path)}), "mine.yaml")


@pytest.mark.parametrize(
    "model", ["gpt-4o-2024-08-06", "llama3.1:8b", "meta-llama/Llama-3.1-70B", "us.anthropic.claude-sonnet-4-v1:0"]
)
def test_real_names_of_models_pass(model):
    check_uploaded(read_uploaded_plan(upload(settings={"params.model": model}), "mine.yaml"))


def test_a_local_model_must_be_listed(tmp_path, monkeypatch):
    chosen = read_uploaded_plan(upload(settings={"params.model": "lab/small", "params.endpoint": "local"}), "a")
    with pytest.raises(ScenarioError, match="roles.player.model: .* only the models that the server's operator"):
        check_uploaded(chosen)
    # The gateway refuses it too, so a model that was struck off after launch is not loaded.
    monkeypatch.setattr(Endpoint, "connect", lambda self: Endpoint)
    with pytest.raises(ScenarioError, match="only the models that the server's operator"):
        run_scenario(chosen.scenario, 0, gateway=Gateway())
    (tmp_path / "endpoints.yaml").write_text("endpoints: {local: {kind: local, models: [lab/small]}}")
    monkeypatch.setenv("FORKPOINT_ENDPOINTS", str(tmp_path / "endpoints.yaml"))
    assert check_uploaded(chosen) == chosen


def test_extra_decoding_holds_only_sampling():
    def extra(**given):
        return read_uploaded(upload(settings=DEMO | {"roles.player.decoding.extra": given}), "mine.yaml")

    extra(min_p=0.1, thinking={"type": "enabled", "budget_tokens": 2000}, logit_bias={"50256": -100})
    with pytest.raises(ScenarioError, match="extra.chat_template: an upload can only set sampling"):
        extra(chat_template="x")
    with pytest.raises(ScenarioError, match="extra.response_format: an upload can only give numbers and single words"):
        extra(response_format={"schema": {"$ref": "a/b.json"}})


def test_paths_and_urls_in_a_prompt_are_only_text(outside):
    words = {"history": str(outside / "table.csv"), "score": "See https://example.org/a and $HOME."}
    settings = DEMO | {f"call_sites.choose.binding.text.{key}": text for key, text in words.items()}
    uploaded = read_uploaded_plan(upload(settings=settings), "mine.yaml")
    [prompt, _] = run_scenario(uploaded.scenario.lasting(1), 0).log.events(kind="prompt")
    assert all(text in prompt.data["messages"][1]["text"] for text in words.values())
    [arm] = arms_of(uploaded, default_registry(), Gateway())
    before = arm.fingerprint
    (outside / "table.csv").write_text("changed")
    arm.check_unchanged()
    assert arms_of(uploaded, default_registry(), Gateway())[0].fingerprint == before


def test_confinement_survives_storage_and_the_command_line(outside):
    checked = check_uploaded(find_plan("prisoners_dilemma", DEMO | {"plan.seeds": 2}))
    stored = Plan.model_validate(load_yaml(dump_yaml(checked.model_dump(mode="json", exclude_defaults=True))))
    first = run_multiverse(stored, outside / "out")
    assert first["runs"]["completed"] == 2
    for file in (outside / "out").rglob("*.yaml"):
        assert str(outside) not in file.read_text() and "examples" not in file.read_text()
    moved = (outside / "out").rename(outside / "moved")
    [run] = moved.glob("arms/*/seed-0")
    assert read_scenario(run / "scenario.yaml").confined
    command = ["multiverse", str(moved / "plan.yaml"), "--out", str(moved)]
    assert CliRunner().invoke(app, command).exit_code == 0
    edited = CliRunner().invoke(app, [*command, "--set", f"plugins=[{outside / 'mine.py'}]"])
    assert edited.exit_code == 1 and NOT_INSTALLED in edited.output


def test_a_confined_scenario_is_refused_even_if_nobody_checked_it(outside):
    unchecked = Scenario.model_validate(load_yaml(upload(confined=True, plugins=["mine.py"])))
    with pytest.raises(ScenarioError, match=NOT_INSTALLED):
        run_scenario(unchecked, 0)


@pytest.mark.parametrize("name", ["prisoners_dilemma", "ledger", "opinion_cohort", "naming_game"])
def test_an_offered_scenario_gives_the_shipped_ones_result(name):
    offered = read_uploaded(upload(name), name)
    assert offered == offered_scenarios()[name]
    assert run_scenario(offered, 3).metrics == run_scenario(example(name), 3).metrics
