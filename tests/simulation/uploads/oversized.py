"""Tries everything that is too large, under caps on memory and processor time, and prints how each ended."""

import json
import resource
import time
from concurrent.futures import ThreadPoolExecutor

from simulation.api import ScenarioError, read_uploaded, read_uploaded_plan, run_scenario
from tests.simulation.uploads.parts import DEMO, plan, upload

SITE = "call_sites.choose"
HUGE = 10**12
LAUGHS = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [{f'*a{n - 1}, ' * 9}]\n" for n in range(1, 12))
LONG = "{% set s = 'x' | center(900000) %}"


def axes(count, key="params.match", levels=(1, 2)):
    return [{"name": f"a{n}", "key": f"{key}{n or ''}", "levels": list(levels)} for n in range(count)]


def scenario(settings, name="naming_game"):
    return lambda: (read_uploaded, upload(name, settings))


def planned(**keys):
    return lambda: (read_uploaded_plan, plan(**keys))


def played(settings):
    return lambda: (lambda *given: run_scenario(read_uploaded(*given).lasting(1), 0), upload(settings=DEMO | settings))


def template(text):
    return played({f"{SITE}.binding.text.rules": text})


def doubled(step):
    return template(LONG + "{% set a = 'xx' %}" + f"{{% set a = {step} %}}" * 45 + "{{ a }}")


def pattern(text):
    return played({f"{SITE}.resolution.parser.pattern": text, "params.answer": "reasoned"})


# For each: what to try, and what the refusal must say.
CASES = {
    "bytes": (lambda: (read_uploaded, "#" * 500_001), "500,000 bytes"),
    "nesting": (lambda: (read_uploaded, "a: " + "[" * 200_000), "line 1: .*nest"),
    "slight nesting": (lambda: (read_uploaded, "a: " + "[" * 41 + "]" * 41), "line 1: nested more than 40"),
    "dotted nesting": (planned(settings={"roles" + ".a" * 50_000: 1}), "roles.a.a.*40 levels"),
    "aliases": (lambda: (read_uploaded, LAUGHS), "line 7: aliases repeat too much"),
    "merges": (
        lambda: (read_uploaded, LAUGHS.replace("[x, x]", "{x: 1}").replace("[", "{<<: [").replace("]", "]}")),
        "aliases",
    ),
    "an alias of itself": (lambda: (read_uploaded, "a: &a [*a]"), "refers to nothing"),
    "values": (scenario({"params.a": [0] * 51_000}), r"params.a.\d+: .*50,000 values"),
    "parameters": (scenario({"params.a": "x" * 200_000, "roles.b": ["${a}"] * 9000}), "roles.b.*2,000,000 char"),
    "digits": (lambda: (read_uploaded, "a: " + "9" * 400_000), "too many digits"),
    "number": (scenario({"params.memory": 10**30}), "params.memory: this number is too large"),
    "tags": (template("{{ options }}" * 30_000), "100,000 characters in the texts that hold a template's tags"),
    "settings": (planned(settings={f"roles.r{n}": 1 for n in range(11_000)}), "500 settings"),
    "components": (scenario({"metrics": [{"kind": "success_rate"}] * 101}), "metrics: 101 is past"),
    "agents": (scenario({"population.n": HUGE}), "population.n: .*1,000,000 agents"),
    "agents in a level": (planned(axes=axes(1, "population.n", (24, HUGE))), "population.n: .*1,000,000 agents"),
    "world": (scenario({"population": {"n": 10**6, "columns": {"a": {"value": "x" * 9999}}}}), "population: .*bytes"),
    "ticks": (scenario({"steps": [{"run": {"ticks": 3_000_000}}] * 2}), "steps: 6,000,000 is past"),
    "rounds": (scenario({"params.max_rounds": HUGE}), "max_rounds: .*5,000,000 ticks"),
    "edges": (scenario({"population.n": 9000, "modules.0.options.topology": "complete"}, "opinion_cohort"), "edges"),
    "names": (scenario({"params.names": list(map(str, range(101))), "params.memory": 1}), "names: 101 is past"),
    "states": (scenario(DEMO | {"params.decide": "tabulated", "params.memory": 20}), "too many states"),
    "feed": (scenario({"modules.1.options.suggestions": HUGE}, "echo_chamber"), "suggestions: .*1,000 entries"),
    "memories": (
        scenario({"population.n": 10**5, "modules.3.options.size": 999}, "echo_chamber"),
        "size: .*all agents",
    ),
    "samples": (scenario(DEMO | {"params.decide": "tabulated", "params.samples": HUGE}), "samples: .*10,000 samples"),
    "retries": (scenario(DEMO | {"params.retries": HUGE}), "retries.count: .*200 retries"),
    "tokens": (scenario(DEMO | {"params.max_tokens": HUGE}), "max_tokens: .*200,000 tokens"),
    "arms": (planned(design="factorial", axes=axes(99)), "axes: .*1,000 arms"),
    "models": (planned(models={f"m{n}": {} for n in range(501)}, axes=axes(1)), "axes: 1,002 is past"),
    "large arms": (planned(settings={"params.names": [0] * 9000}, axes=axes(1, levels=range(999))), "over all arms"),
    "large levels": (
        planned(models={"a": {"params.names": ["x" * 400_000]}}, axes=axes(1, levels=range(999))),
        "axes: .*characters, over all arms",
    ),
    "seeds": (planned(seeds=HUGE), "seeds: .*100,000 seeds"),
    "runs": (planned(seeds=100_000, axes=axes(1, levels=range(21))), "seeds: .*2,000,000 runs"),
    "agents in all runs": (planned(seeds=9999, settings={"population.n": 10**6}), "seeds: .*over all runs"),
    "probes": (planned(probes={"samples": HUGE}), "probes.samples: .*10,000 samples"),
    "bootstrap": (planned(bootstrap={"seeds_each": HUGE}), "bootstrap: .*100,000 seeds"),
    "output": (template(LONG + "{{ s }}" * 5000), "text.rules: .*4,000,000 characters"),
    "kept output": (template(LONG + "{% set t %}" + "{{ s }}" * 2000 + "{% endset %}"), "20,000,000 characters"),
    "silent loops": (template(LONG + "{% for a in s %}{% for b in 'ab' %}{% endfor %}{% endfor %}"), "past the limit"),
    "recursion": (template("{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}"), "text.rules: .*recursion"),
    "slow": (
        template("{% macro m(n) %}{% if n %}{% if m(n-1) or m(n-1) %}{% endif %}{% endif %}{% endmacro %}{{ m(50) }}"),
        "text.rules: .*past the limit",
    ),
    "deep template": (template("{{ " + "(" * 9000 + " }}"), "text.rules: .*nested too deeply"),
    "doubled text": (doubled("a ~ a"), "20,000,000 characters"),
    "added text": (doubled("a + a"), "20,000,000 characters"),
    "doubled list": (doubled("[a, a, a, a, s]"), "past the limit"),
    "squared text": (doubled("a.replace('x', a)"), "'replace' could go past"),
    "squared number": (template("{% set a = 9 %}" + "{% set a = a * a %}" * 60), "number is too large"),
    "padding": (template("{{ 'x' | center(9999999999) }}"), "'center' could go past"),
    "padding method": (template("{{ 'x'.ljust(9999999999) }}"), "'ljust' could go past"),
    "mapped padding": (template("{{ ['x'] | map('indent', 9999999999, true) | list }}"), "could go past"),
    "width": (template("{{ '%9999999999d' % 1 }}"), "width"),
    "given width": (template("{{ '%*d' | format(9999999999, 1) }}"), "width"),
    "format width": (template("{{ '{:{}}'.format(1, 9999999999) }}"), "'format' could go past"),
    "precision": (template("{{ 1.5 | round(999999999, 'ceil') }}"), "'round' could go past"),
    "separators": (
        played({f"{SITE}.binding.order.1": {"role": "user", "parts": ["score"] * 9000, "separator": "x" * 200_000}}),
        "binding.order: .*20,000,000 characters",
    ),
    "parts": (
        played({f"{SITE}.binding.text.score": LONG + "{{ s }}", f"{SITE}.binding.order.1.parts": ["score"] * 9000}),
        "text.score: .*20,000,000 characters",
    ),
    "long pattern": (pattern("a" * 2001), "parser.pattern: .*2,000 characters"),
    "counted pattern": (pattern("((a{9999}){9999}){9999}"), "parser.pattern: .*repeats written out"),
    "nested pattern": (pattern("(" * 40 + "a" + ")+" * 40), "parser.pattern: .*repeats written out"),
    "backtracking": (pattern(r"^(.|..|...)+\1\1$"), "parser.pattern: .*1 second"),
}


def ending(name):
    attempt, text = CASES[name][0]()
    began = time.thread_time()
    try:
        attempt(text, "mine.yaml")
        said = "accepted"
    except Exception as error:
        said = str(error) if isinstance(error, ScenarioError) else f"crashed with {type(error).__name__}"
    return {"said": said[:500], "seconds": time.thread_time() - began}


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))
    resource.setrlimit(resource.RLIMIT_CPU, (40, 40))
    # Not in the main thread, where a signal could do the timing: runs are in threads.
    with ThreadPoolExecutor(1) as pool:
        print(json.dumps(dict(zip(CASES, pool.map(ending, CASES), strict=True))))
