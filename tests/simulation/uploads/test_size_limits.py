import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from simulation.api import UPLOAD_LIMITS, ScenarioError, check_uploaded, read_uploaded, read_uploaded_plan, run_scenario
from simulation.core import population
from simulation.core.limits import Limit
from simulation.llm.templates import Template
from simulation.uploads import checking
from tests.simulation.uploads.oversized import CASES
from tests.simulation.uploads.parts import DEMO, plan, upload

ROOT = Path(__file__).parents[3]


def test_whatever_is_too_large_is_refused_within_caps_on_memory_and_time():
    command = [sys.executable, "-m", "tests.simulation.uploads.oversized"]
    endings = json.loads(subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout)
    wrong = {name: each for name, each in endings.items() if not re.search(CASES[name][1], each["said"])}
    assert endings.keys() == CASES.keys() and not wrong


def test_a_run_without_a_number_of_ticks_stops_at_the_limit(monkeypatch):
    scenario = read_uploaded(upload(), "mine.yaml")

    def lower(tick):
        monkeypatch.setitem(UPLOAD_LIMITS, "ticks", Limit(3, "ticks"))

    with pytest.raises(ScenarioError, match="steps.0.run.until: 4 is past the limit of 3 ticks"):
        run_scenario(scenario, 0, progress=lower)


def test_checking_a_population_draws_for_one_agent_alone(monkeypatch):
    drawn, draw = [], population._drawn
    monkeypatch.setattr(population, "_drawn", lambda *given: drawn.append(len(given[2])) or draw(*given))
    read_uploaded(upload("opinion_cohort", {"population.n": 10**6, "population.columns.a": {"normal": [0, 1]}}), "a")
    assert set(drawn) == {1}


def test_a_person_is_not_kept_waiting_for_every_arm_and_a_worker_checks_the_rest(monkeypatch, tmp_path):
    (sentinel := tmp_path / "sentinel.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    axis = {"name": "plugins", "key": "plugins", "levels": {"none": [], "own": [str(sentinel)]}}
    monkeypatch.setattr(checking, "_HURRIED_SECONDS", -1)
    hurried = read_uploaded_plan(plan(axes=[axis]), "plan.yaml")
    with pytest.raises(ScenarioError, match="arm 'own', plugins.0: an upload cannot name a file"):
        check_uploaded(hurried)
    assert not (tmp_path / "ran").exists()


def test_large_studies_are_within_the_limits():
    read_uploaded(upload("opinion_cohort", {"population.n": 1_000_000}), "mine.yaml")
    read_uploaded(upload(settings={"population.n": 10_000}), "mine.yaml")
    axis = {"name": "match", "key": "params.match", "levels": list(range(96))}
    check_uploaded(read_uploaded_plan(plan(seeds=10_000, settings=DEMO, axes=[axis]), "plan.yaml"))


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("{{ '%.2f of %d' | format(0.5, 2000000) }}, {{ '{:,}'.format(2000000) }}", "0.50 of 2000000, 2,000,000"),
        ("{{ posts | map(attribute='n') | select('odd') | sum }}", "250000"),
        ("{{ posts | map(attribute='text') | join(', ') | truncate(9000) | length > 8000 }}", "True"),
        ("{% for p in posts[:3] if p.n in (0, 2) %}{{ loop.index ~ ':' ~ p.n }} {% endfor %}", "1:0 2:2 "),
        (
            "{% macro m(a) %}<{{ a.upper() }}>{% endmacro %}{% for a, b in {'x': 1}.items() %}{{ m(a) }}{% endfor %}",
            "<X>",
        ),
        ("{% for n in [1, 2] if n > 5 %}x{% else %}none{% endfor %} {{ posts[:1] | tojson | length }}", "none 43"),
    ],
)
def test_ordinary_templates_are_untouched_by_the_limits(source, text):
    posts = [{"n": n, "text": "a post of a few words"} for n in range(1000)]
    assert Template(source, "text").render({"posts": posts}) == text


@pytest.mark.parametrize(
    "source",
    [
        "{% include 'SENTINEL' %}",
        "{% import 'SENTINEL' as a %}",
        "{% extends 'SENTINEL' %}",
        "{{ options.__class__ }}",
        "{{ options | attr('__class__') }}",
        "{{ '{0.__class__}'.format(options) }}",
        "{{ self._TemplateReference__context }}",
        "{{ cycler.__init__.__globals__ }}",
        "{{ constants.clear() }}",
    ],
)
def test_a_template_reaches_neither_files_nor_python(tmp_path, source):
    (tmp_path / "sentinel").write_text("text")
    settings = {"call_sites.choose.binding.text.rules": source.replace("SENTINEL", str(tmp_path / "sentinel"))}
    with pytest.raises(ScenarioError, match="text.rules: .*(cannot read another file|unsafe|unknown input)"):
        run_scenario(read_uploaded(upload(settings=DEMO | settings), "mine.yaml").lasting(1), 0)
