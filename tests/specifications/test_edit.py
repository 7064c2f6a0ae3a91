import json
import random
from uuid import uuid4

import pytest

from coding.specifications import layout, services, tree
from coding.specifications.drafts import Draft
from coding.specifications.shapes import document_shape
from coding.specifications.starting import start
from simulation.api import item_places
from tests.cast import signed_in
from tests.specifications.scenes import ASKING, SITE, api, document, edit, page

TEMPERATURE = ["roles", "agent", "decoding", "temperature"]
AWKWARD = [
    *("", " ", "\n", "a\n", "a\n\n", " a\n  b \n", "\ta\tb", "a\r\nb", "a\x85b\u2028c", "\ufeffa", "🙂\né", "a " * 90),
    *("1", "1.0", "007", "1e3", "no", "true", "null", "~", "12:30", "2027-01-02", "# a", "a: b", "- a", "${a}"),
    *(0, -1, 1.0, 1e-7, 1e22, 2**60 + 1, True, False, None),
]


@pytest.fixture
def specification(coder):
    return start(coder, text=ASKING)


def test_any_value_survives_the_form_and_the_file():
    draw = random.Random(0)

    def value(depth):
        if depth == 0 or draw.random() < 0.4:
            return draw.choice(AWKWARD)
        keys = draw.sample([each for each in AWKWARD if type(each) in (str, int)], draw.randrange(4))
        return {key: value(depth - 1) for key in keys} if draw.random() < 0.6 else [value(depth - 1) for _ in keys]

    for each in [*AWKWARD, *(value(3) for _ in range(150))]:
        given = {"format": 2, "params": {"p": each}}
        assert repr(Draft.read(services.text_of(tree.decode(tree.encode(given)))).document) == repr(given)


def test_the_form_has_a_place_for_every_item_and_every_part_of_a_document():
    parts = [p for s in layout.sections() for p in (*s["parts"], *s.get("records", {}).get("parts", ()))]
    assert sorted(part["item"]["key"] for part in parts if "item" in part) == sorted(item_places())
    assert sum("element" in part for part in parts) == 7
    drawn = {field["path"][0] for section in layout.sections() for part in section["parts"] for field in part["fields"]}
    assert {field["key"] for field in document_shape()["fields"]} - drawn == {
        "format",
        "odd",
        "answers",
        "roles",
        "call_sites",
    }


def test_two_people_can_write_different_parts_but_not_over_each_other(specification, coder, admin):
    assert edit(coder, specification, ["answers", "A1"], "Mine").status_code == 200
    assert edit(admin, specification, ["answers", "A2"], "Theirs").status_code == 200
    clash = edit(admin, specification, ["answers", "A1"], "Late")
    assert (clash.status_code, clash.json()["current"]) == (409, {"revision": "Mine"})
    assert edit(admin, specification, ["answers"], None, {"A2": "Theirs"}).status_code == 409
    assert document(specification)["answers"] == {"A1": "Mine", "A2": "Theirs"}


def test_an_edit_sent_again_undoes_nothing(specification, coder):
    revision = uuid4()
    edit(coder, specification, ["title"], "First", revision=revision)
    edit(coder, specification, ["title"], "Second", "First")
    assert edit(coder, specification, ["title"], "First", revision=revision).status_code == 200
    assert document(specification)["title"] == "Second"


def test_an_edit_does_not_bring_back_a_call_site_that_was_removed(specification, coder):
    edit(coder, specification, SITE, None, document(specification)["call_sites"]["decide"])
    refused = edit(coder, specification, [*SITE, "answers", "DR-5"], "None failed", anchor=2)
    assert "removed or renamed elsewhere" in refused.json()["detail"]
    assert "call_sites" not in document(specification)


def test_invalid_entries_are_kept_and_each_is_explained_at_its_place(specification, coder):
    client, count = signed_in(coder), [*SITE, "resolution", "retries", "count"]
    edit(coder, specification, TEMPERATURE, "warm")
    edit(coder, specification, count, "lots")
    check = client.get(api(specification, "check/")).json()
    assert sorted(problem["path"] for problem in check["problems"]) == [count, TEMPERATURE]
    assert {entry["state"] for entry in check["entries"] if entry["item"] == "CR1"} == {"filled"}
    assert "temperature: warm" in client.get(page(specification, "files/specification.yaml")).text
    assert "Mend this entry first" in client.get(api(specification, "files/appendix.md")).json()["detail"]

    edit(coder, specification, TEMPERATURE, None, "warm", anchor=2)
    assert document(specification)["roles"]["agent"] == {"model": "some-model", "endpoint": "openai"}


def test_no_edit_breaks_the_pages(specification, coder):
    client, draw = signed_in(coder), random.Random(1)
    keys = ["roles", "agent", "call_sites", "decide", "binding", "text", "answers", "params", "gaps", "name", 0, -1]
    nodes = [None, "a", "\0", "\ud800", [], ["a"], 1, {}, {"literal": "NaN"}, {"literal": "9" * 30}, {"entries": [[1]]}]
    nodes += map(tree.encode, [1, {1: 2}, {"a": {"b": [None]}}, {"not_applicable": [1]}])
    for _ in range(60):
        path = draw.choice([[], SITE, [*SITE, "binding"], ["roles", "agent"]]) + draw.sample(keys, draw.randint(1, 2))
        body = {"path": path, "value": draw.choice(nodes), "revision": str(uuid4())}
        body["base"] = tree.node_at(document(specification), path)
        sent = client.put(api(specification, "edits/"), json.dumps(body), content_type="application/json")
        assert sent.status_code in (200, 400), body
        assert client.get(api(specification, "form/")).status_code == 200, body
        assert client.get(api(specification, "preview/?call_site=decide")).status_code == 200, body


@pytest.mark.parametrize(
    ("path", "uses"),
    [
        (["roles", "agent"], 3),
        (SITE, 2),
        ([*SITE, "binding", "text", "ask"], 2),
        ([*SITE, "signature", "inputs", "history"], 2),
    ],
)
def test_a_rename_carries_what_refers_to_the_name(specification, coder, path, uses):
    before = repr(document(specification))
    assert signed_in(coder).post(api(specification, "renames/"), {"path": path, "name": "other"}).status_code == 204
    after = repr(document(specification))
    assert (after.count("'other'"), after.replace("'other'", repr(path[-1]))) == (uses, before)


def test_it_still_runs_after_its_call_site_and_a_parameter_are_renamed(coder):
    specification = start(coder, scenario="naming_game")
    services.rename(coder, specification.pk, path=["call_sites", "choose"], name="pick")
    services.rename(coder, specification.pk, path=["params", "memory"], name="window")
    made = document(specification)
    assert made["simulation"]["providers"][0]["options"]["call_site"] == "pick"
    assert made["simulation"]["modules"][0]["options"]["memory"] == "${window}"
    assert Draft(made).cannot_run == ""
    taken = {"path": ["params", "window"], "name": "match"}
    assert "already there" in signed_in(coder).post(api(specification, "renames/"), taken).json()["detail"]


def test_yaml_saved_from_a_stale_page_is_shown_again_and_overwrites_nothing(specification, coder, admin):
    client, mine = signed_in(coder), {"text": ASKING + "title: Mine\n", "base": specification.revision}
    edit(admin, specification, ["title"], "Theirs")
    shown = client.post(page(specification, "yaml/"), mine, format="multipart")
    assert "admin has changed this" in shown.text and "title: Mine" in shown.text
    assert document(specification)["title"] == "Theirs"

    client.post(page(specification, "yaml/"), mine | {"base": shown.context["base"]}, format="multipart")
    specification.refresh_from_db()
    assert specification.text == mine["text"]


def test_an_earlier_state_is_restored_to_the_letter(specification, coder):
    client, first = signed_in(coder), specification.revision
    edit(coder, specification, [*SITE, "binding", "history", "history", "count"], 3, 5)
    assert "history.count: 5" in client.get(page(specification, f"history/?state={first}")).text
    assert client.post(api(specification, "states/"), {"revision": first}).json()["text"] == ASKING
    assert client.get(api(specification, "states/")).json()["count"] == 3


def test_a_preview_reads_nothing_beyond_its_inputs(specification, coder, tmp_path):
    (secret := tmp_path / "secret.txt").write_text("Confidential")
    for template in (f"{{% include '{secret}' %}}", "{{ history.__class__.__mro__ }}", "{{ 'a' * 10 ** 10 }}"):
        draft = tree.put(document(specification), [*SITE, "binding", "text", "ask"], template, 0)
        asked = {"call_site": "decide", "tree": tree.encode(draft)}
        answer = signed_in(coder).post(api(specification, "preview/"), asked).json()
        assert answer["problem"] and not answer["messages"] and "Confidential" not in str(answer)
