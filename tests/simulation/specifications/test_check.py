import json
import subprocess
import sys
from pathlib import Path

import pytest

from simulation.api import Specification, check_specification, item_places, read_specification
from tests.simulation.specifications.parts import empty_items, forkpoint, full

MINIMUM = ["CR1", "DB-1", "DB-2", "DB-3", "DB-4", "DB-5", "DR-1", "DR-2", "DR-3", "DR-4"]


def state(text, item):
    return next(entry.state for entry in check_specification(read_specification(text)).entries if entry.item == item)


def test_the_shipped_specification_answers_all_50_items_and_7_elements():
    check = check_specification(Specification(**full()))
    assert (len(check.entries), check.empty, sum(check.elements.values())) == (50, [], 7)


@pytest.mark.parametrize("key", item_places())
def test_removing_one_item_names_that_item_and_no_other(key):
    document, place = full(), item_places()[key]
    record, holder = {
        "system": ("", document),
        "role": ("player", document["roles"]["player"]),
        "call_site": ("choose", document["call_sites"]["choose"]),
    }[place.item.scope]
    holder["answers"].pop(key, None)
    if place.path:
        for step in place.path[:-1]:
            holder = holder[step]
        holder.pop(place.path[-1], None)
    assert empty_items(document) == [(key, record)]
    assert check_specification(Specification(**document)).minimum_met == (key not in MINIMUM)


def test_an_untouched_template_fills_nothing():
    forkpoint("spec", "new", "a.yaml")
    done = forkpoint("spec", "check", "a.yaml", "--json")
    report = json.loads(done.stdout)
    assert (done.exit_code, report["minimum_met"], any(report["elements"].values())) == (1, False, False)
    assert [entry["state"] for entry in report["entries"]] == ["empty"] * 50
    assert [entry["item"] for entry in report["entries"] if entry["minimum"]] == MINIMUM
    assert "Only a coder can tell a 1" in forkpoint("spec", "check", "a.yaml").stdout


@pytest.mark.parametrize("section", ["roles", "call_sites"])
def test_having_no_roles_or_no_call_sites_does_not_meet_the_minimum(section):
    assert not check_specification(Specification(**full() | {section: {}})).minimum_met


def test_a_role_that_is_named_and_not_described_is_a_model_left_undisclosed():
    document = full()
    document["call_sites"]["judge"] = document["call_sites"]["choose"] | {"role": "referee"}
    assert empty_items(document) == [(f"CR{number}", "referee") for number in range(1, 7)]


@pytest.mark.parametrize(
    "blank",
    ['""', '" \\t\\n"', '"\\u200b\\u00a0"', "TODO", "'?'", "...", "'-'", "~", "n/a", "${nothing}"]
    + ["'TODO: ask the team'", "Not stated.", "unknown", "N/A because we cannot say"],
)
def test_blank_words_fill_nothing(blank):
    assert state(f"params: {{nothing: null}}\nanswers:\n  A1: {blank}", "A1") == "empty"
    assert state(f"params: {{nothing: null}}\nroles:\n  r:\n    model: {blank}", "CR1") == "empty"


@pytest.mark.parametrize(
    ("written", "item", "expected"),
    [
        ("binding: {truncation: {}}", "DB-5", "empty"),
        ("binding: {truncation: none}", "DB-5", "filled"),
        ("binding: {text: {ask: ' '}}", "DB-1", "empty"),
        ("binding: {history: {memory: {order: oldest_first}}}", "DB-4", "empty"),
        ("resolution: {parser: {kind: json}}", "DR-3", "empty"),
        ("resolution: {retries: {count: 0}}", "DR-3", "filled"),
        ("resolution: {validity: {ignore_case: false}}", "DR-2", "filled"),
        ("resolution: {parser: {pick: last}}", "DR-1", "empty"),
        ("resolution: {retries: {feedback: Again.}}", "DR-3", "empty"),
        ("resolution: {failure: {option: pass}}", "DR-4", "empty"),
        ("resolution: {failure: {action: option}}", "DR-4", "empty"),
        ("resolution: {failure: {action: option, option: pass}}", "DR-4", "filled"),
        ("binding: {text: {a: Hello}, order: [{role: user, parts: [a, b]}]}", "DB-1", "empty"),
        ("binding: {text: {a: Hello}, order: [{role: system, parts: [a]}]}", "DB-3", "filled"),
        ('answers: {DB-1: "TODO:\\n{tasks}\\nPick one."}', "DB-1", "filled"),
        ("answers: {DR-1: Unknown names are skipped.}", "DR-1", "filled"),
        ("answers: {DB-2: NA values are blank.}", "DB-2", "filled"),
        ("answers: {DB-4: Not applicable as it is given no history.}", "DB-4", "not_applicable"),
        ("answers: {DB-4: Not applicable here.}", "DB-4", "empty"),
        ("answers: {dr3: Never.}", "DR-3", "filled"),
        ("answers: {DB-1: 你好}", "DB-1", "filled"),
        ("answers: {DR-5: 0}", "DR-5", "filled"),
        ("answers: {DB-4: {not_applicable: It is given no history.}}", "DB-4", "not_applicable"),
        ("answers: {DB-4: 'N/A: it is given no history.'}", "DB-4", "not_applicable"),
        ("answers: {DB-4: {not_applicable: true}}", "DB-4", "empty"),
        ("answers: {DB-1: Not applicable. We would rather not say.}", "DB-1", "empty"),
    ],
)
def test_only_what_is_written_counts(written, item, expected):
    assert state(f"call_sites:\n  ask:\n    {written}", item) == expected


@pytest.mark.parametrize("role", ["{model: none}", "{answers: {CR1: None.}}"])
def test_none_names_no_model(role):
    assert state(f"roles: {{r: {role}}}", "CR1") == "empty"


def test_several_files_are_all_checked_and_any_shortfall_fails():
    Path("bad.yaml").write_text("odd:\n  purpose: x\nanswers:\n  A10: y\n")
    done = forkpoint("spec", "check", "bad.yaml", "naming_game_specification")
    assert (done.exit_code, "The minimum disclosure is met" in done.stdout) == (1, True)
    assert done.stderr.startswith("bad.yaml, line 4: unknown item 'A10'")
    assert forkpoint("spec", "check", "naming_game_specification").exit_code == 0


def test_checking_imports_nothing_slow():
    script = "import sys; from coding.cli import app; app(sys.argv[1:], standalone_mode=False); print(*sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", script, "spec", "check", "naming_game_specification"], capture_output=True
    )
    assert b"is met" in done.stdout and not {b"django", b"numpy", b"pandas"} & set(done.stdout.split())
