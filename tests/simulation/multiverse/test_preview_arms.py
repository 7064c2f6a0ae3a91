import random

import pytest

from simulation.api import (
    Gateway,
    Plan,
    Price,
    Scripted,
    catalogue_of,
    default_registry,
    example,
    find_plan,
    forecast,
    preview,
)
from simulation.examples import example_names
from simulation.multiverse.previews import diff

MODEL = {"params.model": "scripted-demo", "params.endpoint": "scripted"}


def previewed(key, levels, scenario="naming_game", **settings):
    axes = [{"name": "axis", "key": key, "levels": levels}]
    plan = Plan.model_validate({"name": "x", "scenario": example(scenario, settings), "settings": MODEL, "axes": axes})
    return preview(plan, default_registry(), Gateway())


def marked(arm, kind):
    return "".join(text for prompt in arm["prompts"] for each, text in prompt["diff"] if each == kind)


def test_each_arm_of_the_odd_plan_shows_its_prompt_or_what_else_it_changes():
    found = preview(find_plan("odd_llm_multiverse", MODEL), default_registry(), Gateway())
    arms = {arm["name"]: arm for arm in found["arms"]}
    assert "| 5 | M | M | 100 |" in marked(arms["baseline"], "same")
    assert (marked(arms["cumulative"], "removed"), marked(arms["cumulative"], "added")) == ("50", "350")
    assert [name for name, arm in arms.items() if not arm["prompts"]] == ["perfect matching", "uniform at once"]
    assert arms["perfect matching"]["changes"] == [
        {"key": "policy.kind", "before": "random_pair", "after": "perfect_matching"}
    ]
    assert found["alike"] == []


def test_any_scenario_is_rehearsed_until_its_agent_has_a_history():
    baseline, bullets = previewed("params.persona_form", ["narrative", "bullets"], "prisoners_dilemma")["arms"]
    assert "Round 11: you chose" in marked(baseline, "same") and marked(bullets, "added").startswith("- Occupation")


@pytest.mark.parametrize(
    ("key", "levels", "identical"),
    [
        ("params.unused", [1, 2], [True]),
        ("roles.player.precision", ["16-bit", "4-bit"], [True]),
        ("params.perspective", ["third", "3rd"], [False]),
        ("call_sites.choose.binding.slots.history.sentence", ["{{ own }}", "{{ partner }}"], [False]),
        ("call_sites.choose.binding.actions.shuffle", [True, False], []),
        ("params.temperature", [0, 1], []),
    ],
)
def test_levels_are_alike_only_where_nothing_but_unseen_wording_differs(key, levels, identical):
    params = example("naming_game").params | {"unused": 0}
    assert [pair["identical"] for pair in previewed(key, levels, params=params)["alike"]] == identical


def test_a_diff_holds_both_texts_whole():
    rng = random.Random(0)
    for _ in range(200):
        before, after = (
            "".join(rng.choices(["a", "bb", " ", "\n", "\r\n", ".", "é"], k=rng.randrange(30))) for _ in "ab"
        )
        stretches = diff(before, after)
        assert "".join(text for kind, text in stretches if kind != "added") == before
        assert "".join(text for kind, text in stretches if kind != "removed") == after


@pytest.mark.parametrize("name", example_names())
def test_every_listed_setting_can_be_set_and_reads_back_as_written(name):
    scenario = example(name)
    settings = catalogue_of(scenario, default_registry()).settings
    assert settings
    scenario.changed({key: setting.value for key, setting in settings.items()})
    for setting in settings.values():
        for value in (setting.value, *setting.values):
            assert setting.read(setting.written(value)) == value, setting.key


def test_any_scenario_is_previewed_and_estimated_on_the_gateways_own_back_ends_and_prices():
    plan = find_plan("prisoners_dilemma", {"params.model": "m", "params.endpoint": "mine", "plan.seeds": 2})
    gateway = Gateway(backends={"mine": Scripted(pytest.fail)}, prices={"mine": {"m": Price(input=2, output=10)}})
    usage = forecast(plan, gateway=gateway).usage
    assert usage.calls and usage.money == pytest.approx((2 * usage.input_tokens + 10 * usage.output_tokens) / 1e6)
    assert preview(plan, default_registry(), gateway)["count"] == 1 and not gateway.has_called
