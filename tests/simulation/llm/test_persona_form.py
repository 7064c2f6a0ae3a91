import pytest

from simulation.core.errors import ScenarioError
from simulation.llm.backends.scripted import Scripted
from simulation.llm.gateway import Gateway
from simulation.multiverse.experiment import run_multiverse
from simulation.multiverse.loading import find_plan

MODEL = {"params.model": "m", "params.endpoint": "lab"}
SHORT = {"steps.0.run.ticks": 1, "plan.seeds": 2}


def form_of(call):
    persona = call.prompt.messages[0].text
    return "table" if "| Occupation |" in persona else "bullets" if "- Occupation: " in persona else "prose"


@pytest.mark.parametrize(
    ("plan", "settings", "outcome", "usual", "with_table"),
    [
        ("dilemma_persona_form", {"params.opponent": "always_defect"}, "cooperation_rate", "defect", "cooperate"),
        ("echo_chamber_persona_form", {"population.n": 10}, "post_share", "do_nothing", "post"),
    ],
)
def test_a_plan_finds_a_planted_effect_of_the_form_alone(tmp_path, plan, settings, outcome, usual, with_table):
    rest = {"prose": set(), "bullets": set(), "table": set()}

    def script(call):
        if not call.key.tick:
            rest[form_of(call)].add(call.prompt.messages[1:])
        said = with_table if form_of(call) == "table" else usual
        return f'{{"move": "{said}", "action": "{said}", "text": "Hello.", "answer": "never"}}'

    gateway = Gateway(backends={"lab": Scripted(script)})
    summary = run_multiverse(find_plan(plan, MODEL | SHORT | settings), tmp_path, gateway=gateway)
    found = {arm["name"]: arm["outcomes"][outcome]["estimate"] for arm in summary["arms"]}
    assert found["baseline"] == found["bullets"] == 0 and found["table"] >= 0.5
    assert rest["prose"] == rest["bullets"] == rest["table"]


def test_without_a_model_the_plan_is_refused(tmp_path):
    with pytest.raises(ScenarioError, match="Name a model"):
        run_multiverse(find_plan("dilemma_persona_form", SHORT), tmp_path)
