from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from multiprocessing import get_context

import pytest

from simulation.core.errors import Paused, ScenarioError
from simulation.llm.backends.scripted import Scripted
from simulation.llm.endpoints import Endpoint
from simulation.llm.gateway import Gateway
from simulation.llm.limit import Limit
from simulation.llm.recordings import Budget
from tests.simulation.llm.parts import calls, role


def gateway(path=None, script=lambda call: {"Q": 1, "M": 1}, concurrency=4, prices=None, **settings):
    model = Endpoint(kind="openai" if prices is not None else "scripted", concurrency=concurrency, prices=prices or {})
    return Gateway(path, endpoints={"model": model}, backends={"model": Scripted(script)}, **settings)


def test_the_limit_halves_once_for_a_burst_of_refusals_and_then_recovers():
    limit = Limit(8)
    for entered in [limit.enter() for _ in range(8)]:
        limit.leave(entered, busy=True)
    assert limit.pace.allowed == 4
    for _ in range(40):
        limit.leave(limit.enter(), answered=True)
    assert limit.pace.allowed == 8


def _spend(path, start):
    with suppress(Paused):
        gateway(path, budget=Budget(calls=150)).complete(calls(100, start))


def test_a_cap_holds_across_processes(tmp_path):
    with ProcessPoolExecutor(3, mp_context=get_context("spawn")) as workers:
        list(workers.map(_spend, [tmp_path / "calls"] * 3, [0, 100, 200]))
    assert len(gateway(tmp_path / "calls").recordings) == 150


def test_an_estimate_prices_prompts_and_the_longest_replies():
    prompts = [calls(1, text="x" * size)[0].prompt for size in (200, 600)]
    priced = gateway(prices={"m": {"input": 2, "output": 10}})
    assert priced.estimate(role(max_tokens=10), prompts, 1000) == (1000, 100_000, 10_000, pytest.approx(0.3))
    assert gateway(prices={}).estimate(role(), prompts, 1).money is None


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("kind: openai\n    concurency: 3", "line 4: unknown key 'concurency'; did you mean 'concurrency'"),
        ("kind: openai\n    key_variable: sk-pasted-by-mistake", "line 4: give the name of an environment variable"),
        ("kind: openai\n    url: http://lab:sk-pasted/1@localhost", "line 4: 'url' is not an address"),
        ("kind: openai\n    url: localhost:8000", "line 4: 'url' must start with http"),
    ],
)
def test_a_mistake_in_the_endpoints_file_is_named_by_its_line(tmp_path, monkeypatch, lines, message):
    (tmp_path / "endpoints.yaml").write_text(f"endpoints:\n  lab:\n    {lines}\n")
    monkeypatch.setenv("FORKPOINT_ENDPOINTS", str(tmp_path / "endpoints.yaml"))
    with pytest.raises(ScenarioError, match=message) as raised:
        Gateway().endpoint(role("lab"))
    assert "sk-pasted" not in str(raised.value)
