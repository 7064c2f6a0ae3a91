"""Whatever is uploaded, the answer is a scenario or a ScenarioError."""

from collections import Counter
from copy import deepcopy
from random import Random

import pytest

from simulation.api import ScenarioError, check_uploaded, offered_plans, read_uploaded, read_uploaded_plan
from simulation.core.scenario import dump_yaml
from tests.simulation.uploads.parts import DEMO, document, upload

ODD = [None, True, 0, -1, 1, 3, 2**62, 1e308, float("nan"), "", "x", "${model}", "${names}", "{{", "a/b", "\0", "é"]
ODD += [[], [[]], [1, "a"], {}, {1: 2}, {None: []}, {"kind": []}, {"name": {}}, [{"kind": "llm"}], "agent.stance"]


def places(node, dotted=""):
    for key in list(node) if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ():
        yield node, key, f"{dotted}{key}"
        yield from places(node[key], f"{dotted}{key}.")


def mutated(written, random):
    written = deepcopy(written)
    for _ in range(random.choice([1, 1, 2])):
        everywhere = list(places(written))
        (node, key, _), (other, its, dotted) = random.choices(everywhere, k=2)
        value, way = deepcopy(random.choice([*ODD, *[other[its]] * 9])), random.random()
        if way < 0.15:
            del node[key]
        elif way < 0.25 and isinstance(node, dict):
            node[random.choice([7, None, "", its])] = node.pop(key)
        elif way < 0.45 and isinstance(written.get("settings"), dict):
            written["settings"][dotted.removeprefix("scenario.")] = value
        else:
            node[key] = value
    text = dump_yaml(written)
    if random.random() < 0.1:
        place = random.randrange(len(text))
        text = text[:place] + random.choice(["\t", "*a", "&", "[", ": ", "\n---\n", "!", "\ud800", "<<"]) + text[place:]
    return text


def endings(read, written, seed, count):
    random, counts = Random(seed), Counter()
    for _ in range(count):
        try:
            read(mutated(written, random), "mine.yaml")
            counts["read"] += 1
        except ScenarioError as error:
            assert error.path and error.cause
            counts["refused"] += 1
    return counts


def originals():
    scenarios = [document(name) for name in ("naming_game", "opinion_cohort", "ledger")]
    scenarios += [document(name, DEMO) for name in ("naming_game", "echo_chamber", "prisoners_dilemma")]
    scenarios.append(document("naming_game", DEMO | {"params.decide": "tabulated"}))
    plan = offered_plans()["odd_llm_multiverse"].model_dump(exclude_defaults=True)
    plan |= {"axes": plan["axes"][:2], "settings": plan["settings"] | DEMO}

    def launch(text, name):
        return check_uploaded(read_uploaded_plan(text, name))

    return [
        *((read_uploaded, each) for each in scenarios),
        (launch, plan),
        (launch, plan | {"scenario": "naming_game"}),
    ]


def test_a_mutated_upload_is_read_or_refused():
    counts = [endings(read, written, seed, count=30) for seed, (read, written) in enumerate(originals())]
    assert sum(counts, Counter()).keys() == {"read", "refused"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "line 1: the file is empty"),
        ("- a", "must be a set of 'key: value' lines"),
        ("name: é".encode("latin-1"), "not UTF-8"),
        ("name: a\nname: b", "line 2: 'name' is given twice"),
        ("name: a\naxes: []", "this file is a plan"),
        ('name: "\\0"', "name: text cannot hold the null character"),
    ],
)
def test_a_file_that_is_no_scenario_says_why(text, message):
    with pytest.raises(ScenarioError, match=f"^mine.yaml.*{message}"):
        read_uploaded(text, "mine.yaml")


def test_a_file_saved_on_windows_reads_the_same():
    assert read_uploaded(upload().replace("\n", "\r\n").encode("utf-8-sig"), "a") == read_uploaded(upload(), "a")


def test_a_copied_example_is_told_its_plugins_name():
    with pytest.raises(ScenarioError, match="plugins.0: .*did you mean 'prisoners_dilemma'"):
        read_uploaded(upload("prisoners_dilemma", plugins=["prisoners_dilemma.py"]), "mine.yaml")
