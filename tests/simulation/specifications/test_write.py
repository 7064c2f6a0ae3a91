import json
from pathlib import Path
from random import Random

import pytest
from jsonschema import Draft202012Validator

from simulation import api
from simulation.core.scenario import dump_yaml, load_yaml
from simulation.examples import example_names
from simulation.protocol.drafts import leaves
from simulation.protocol.json_schema import PUBLISHED, schema_text
from simulation.protocol.specification_file import SHIPPED
from tests.manual import blocks, commands, run
from tests.simulation.specifications.parts import forkpoint, full

SCHEMA = Draft202012Validator(json.loads(PUBLISHED.read_text()))


def test_the_manuals_commands_run_and_its_example_meets_the_minimum():
    said = [run(arguments) for arguments in commands("specifications.md")]
    example = blocks("specifications.md", "yaml")[0]
    assert Path("appendix.tex").read_text().endswith("\\end{document}\n")
    assert "DB-4 History policy (choose)\n  - history.history.count: 5\n  + history.history.count: 3" in said[5].stdout
    assert api.check_specification(api.read_specification(example)).minimum_met
    SCHEMA.validate(load_yaml(example))


def test_the_published_schema_is_current():
    Draft202012Validator.check_schema(api.specification_schema())
    assert PUBLISHED.read_text() == schema_text(), "Run python -m simulation.protocol.json_schema"


@pytest.mark.parametrize("source", [None, *example_names(), *SHIPPED])
def test_a_new_file_fits_the_schema_and_guides_every_item(source):
    assert forkpoint("spec", "new", "in/a.yaml", *(["--from", source] if source else [])).exit_code == 0
    text = Path("in/a.yaml").read_text()
    SCHEMA.validate(load_yaml(text))
    spec = api.read_specification(text)
    scopes = {"system", *["role"] * bool(spec.roles), *["call_site"] * bool(spec.call_sites)}
    for item in api.shipped_instrument().items:
        assert (f"# {item.title}" in text and f" {item.key}:" in text) == (item.scope in scopes)
    if source:
        assert spec == (api.shipped_specification() if source in SHIPPED else api.specification_of(api.example(source)))
        assert str(Path(api.__file__).parent) not in text


def test_the_shipped_file_fits_the_schema():
    for path in SHIPPED.values():
        SCHEMA.validate(load_yaml(path.read_text()))


def test_new_never_overwrites_and_nor_does_render():
    Path("a.yaml").write_text("name: mine")
    assert "already there" in forkpoint("spec", "new", "a.yaml").stderr
    assert forkpoint("spec", "render", "a.yaml", "--out", "a.yaml").exit_code == 1
    assert Path("a.yaml").read_text() == "name: mine"


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("name: x\nanswer:\n  A1: y", 2, "did you mean 'answers'"),
        ("odd:\n  purpose: x\n  initialization: y", 3, "did you mean 'initialisation'"),
        ("answers:\n  A1: x\n  CR1: y", 3, "CR1 goes under a role's"),
        ("answers:\n  A1: {not_applicable: no memory}", 2, "applies to every system"),
        ("answers:\n  A1: [x]", 2, "must be text"),
        ("roles:\n  r:\n    decoding:\n      temprature: 1", 4, "did you mean 'temperature'"),
        ("roles:\n  r:\n    decoding:\n      top_p: 7", 4, "less than or equal to 1"),
        ("call_sites:\n  c:\n    resolution:\n      retries: We try twice", 4, "under 'answers' as DR-3"),
        ("call_sites:\n  c:\n    scheduling: parallel", 3, "'asynchronous'"),
        ("simulation:\n  population:\n    n: many", 3, "integer"),
        ("format: 3", 1, "must be 2"),
        ("name: x\nsteps: []", 2, "this is a scenario"),
    ],
)
def test_a_mistake_is_named_by_file_line_and_cause_and_the_schema_agrees(text, line, cause):
    Path("a.yaml").write_text(text)
    done = forkpoint("spec", "render", "a.yaml")
    assert done.exit_code == 1 and done.stderr.startswith(f"a.yaml, line {line}: ") and cause in done.stderr
    assert not SCHEMA.is_valid(load_yaml(text))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "line 1: the file is empty"),
        (b"answers:\n  A1: see: this", "line 2: not valid YAML"),
        (b"answers:\n  DG1: x\n  dg-1: y", "line 3: DG1 is answered twice"),
        (b"params: {model: m}\nroles:\n  r:\n    model: ${modle}", "line 4: unknown parameter 'modle'"),
        (b"answers:\n\tA1: x", "line 2: not valid YAML: found character that cannot start any token (indent with"),
        (b"answers:\n  B3: {name} is a trader", "starts with a bracket"),
        (b"answers:\n  A8: {not_applicable: No tools, just talk}", "a comma between braces"),
        (b"call_sites:\n  c:\n    db1: Hello", "line 3: DB-1 goes under a call site's 'answers'"),
        (
            b"\xef\xbb\xbfanswers:\r\n  A1: \xc3\x89ve and\r\n    agent #3 see all",
            "line 3: YAML drops the words from #",
        ),
        (b"call_sites:\n  c:\n    binding:\n      text:\n        ask: Pick #1 or #2", "line 5: YAML drops"),
        (b"name: caf\xe9", "not UTF-8"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(content, cause):
    Path("a.yaml").write_bytes(content)
    assert cause in forkpoint("spec", "check", "a.yaml").stderr


def test_words_stay_as_typed_in_a_file_saved_on_windows():
    Path("a.yaml").write_bytes(b"\xef\xbb\xbfanswers:\r\n  e3a: 1.10\r\n  A8: no\r\nroles:\r\n  r: {model: 4.10}\r\n")
    text = forkpoint("spec", "render", "a.yaml").stdout
    assert "Repetitions.** 1.10\n" in text and "Tools.** no\n" in text and "`4.10`" in text


def test_a_comment_is_told_from_words_that_hold_a_hash():
    text = "params:\n  n: 3 # few\n  m: All. # y\nanswers:\n  A1: All.  # check\n  A3: 'Agent #3'\n  A4: |\n    Post #1"
    assert api.read_specification(text).answers == {"A1": "All.", "A3": "Agent #3", "A4": "Post #1"}


def test_dumping_and_reading_loses_nothing():
    document = full()
    for index, text in enumerate([" a \n\n b\t\n", "no", "\n", "1e3", "a\r\nb\x85\u2028", "😀 # :", "", "null"]):
        document["call_sites"]["choose"]["binding"]["text"][f"t{index}"] = document["params"][f"p{index}"] = text
    document["gaps"] = [{"item": "db2", "record": "choose", "question": "Which?", "levels": ["no", "1.10"]}]
    document["notes"] = [{"item": "A1", "quote": "a: b", "page": "3"}]
    spec = api.Specification(**document)
    again = api.read_specification(api.dump_specification(spec))
    assert again.model_dump_json() == spec.model_dump_json() and again.gaps[0].item == "DB-2"


@pytest.mark.parametrize("seed", range(30))
def test_any_slip_is_refused_with_its_line_or_is_a_draft_that_everything_accepts(seed):
    random, document = Random(seed), full()
    section = random.choice(["roles", "call_sites", "call_sites", "simulation", "params"])
    path = random.choice([path for path, _ in leaves(document[section], (section,))])
    *above, last = path[: random.randint(2, len(path))]
    holder = document
    for key in above:
        holder = holder[key]
    holder[last] = random.choice(
        [None, "", "none", "x", 0, True, [], {}, [None], {"x": None}, {1: 2}, "${names}", "{{"]
    )
    try:
        spec = api.read_specification(dump_yaml(document))
    except api.SpecificationError as error:
        assert error.line
        return
    assert "Block E" in api.render_specification(spec) and isinstance(api.why_it_cannot_run(spec), str)
    assert api.read_specification(api.dump_specification(spec)) == spec and api.diff_specifications(spec, spec) == []
