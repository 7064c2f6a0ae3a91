import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import suppress
from multiprocessing import get_context

import pytest

from simulation.core.errors import Paused, ScenarioError, SimulationError
from simulation.llm.backends.scripted import Scripted
from simulation.llm.calls import Reply
from simulation.llm.endpoints import Endpoint
from simulation.llm.gateway import Gateway
from simulation.llm.limit import Limit
from simulation.llm.recordings import Budget
from tests.simulation.llm.parts import calls, role


def gateway(path=None, script=lambda call: {"Q": 1, "M": 1}, concurrency=4, prices=None, **settings):
    model = Endpoint(kind="openai" if prices is not None else "scripted", concurrency=concurrency, prices=prices or {})
    return Gateway(path, endpoints={"model": model}, backends={"model": Scripted(script)}, **settings)


def test_equal_prompts_are_separate_samples_whatever_the_concurrency():
    replies = [[reply.text for reply in gateway(concurrency=n).complete(calls(40))] for n in (1, 8)]
    assert replies[0] == replies[1] and set(replies[0]) == {"Q", "M"}


def test_a_replay_asks_nothing_and_a_miss_is_an_error(tmp_path):
    first = gateway(tmp_path / "calls").complete(calls(3))
    replay = gateway(tmp_path / "calls", script=pytest.fail, replay=True)
    assert replay.complete(calls(3)) == first
    for changed in (calls(1, start=3), calls(1, text="another prompt"), calls(1, temperature=0.1)):
        with pytest.raises(SimulationError, match="no call is recorded"):
            replay.complete(changed)


def test_runs_share_one_limit_and_reach_it():
    full = threading.Barrier(6, timeout=30)
    shared = gateway(script=lambda call: str(full.wait()), concurrency=6)
    with ThreadPoolExecutor(12) as runs:
        replies = sum(runs.map(lambda run: shared.complete(calls(2, start=2 * run)), range(12)), [])
    assert max(reply.in_flight for reply in replies) == 6


def test_two_runs_that_want_one_call_pay_once():
    shared = gateway(script=lambda call: time.sleep(0.02) or "Q")
    with ThreadPoolExecutor(4) as runs:
        list(runs.map(lambda _: shared.complete(calls(1)), range(4)))
    assert shared.recordings.spent().calls == 1


def test_the_limit_halves_once_for_a_burst_of_refusals_and_then_recovers():
    limit = Limit(8)
    for entered in [limit.enter() for _ in range(8)]:
        limit.leave(entered, busy=True)
    assert limit.allowed == 4
    for _ in range(40):
        limit.leave(limit.enter(), answered=True)
    assert limit.allowed == 8


def test_a_cap_outlasts_its_process_until_it_is_raised(tmp_path):
    for budget in (Budget(calls=5), None, Budget(tokens=10**6)):
        with gateway(tmp_path / "calls", budget=budget) as capped, pytest.raises(Paused, match="calls = 5"):
            capped.complete(calls(8))
        assert len(capped.recordings) == capped.recordings.spent().calls == 5
    raised = gateway(tmp_path / "calls", budget=Budget(calls=8))
    assert len(raised.complete(calls(8))) == raised.recordings.spent().calls == 8


@pytest.mark.parametrize("budget", [Budget(money=0.01), Budget(tokens=3000)])
def test_money_and_tokens_stop_short_of_their_caps_by_at_most_one_call(budget):
    prices = {"m": {"input": 2, "output": 10}}
    capped = gateway(script=lambda call: Reply("Q", input_tokens=50, output_tokens=10), prices=prices, budget=budget)
    with pytest.raises(Paused, match="budget is spent"):
        capped.complete(calls(100, max_tokens=20))
    spent = capped.recordings.spent()
    assert spent == (49, 49 * 50, 49 * 10, pytest.approx(49 * 0.0002))


def _spend(path, start):
    with suppress(Paused):
        gateway(path, budget=Budget(calls=150)).complete(calls(100, start))


def test_a_cap_holds_across_processes(tmp_path):
    with ProcessPoolExecutor(3, mp_context=get_context("spawn")) as workers:
        list(workers.map(_spend, [tmp_path / "calls"] * 3, [0, 100, 200]))
    assert len(gateway(tmp_path / "calls").recordings) == 150


def test_a_cap_on_money_needs_a_price():
    with pytest.raises(ScenarioError, match="needs a price for m"):
        gateway(prices={}, budget=Budget(money=1)).complete(calls(1))


def test_an_estimate_prices_prompts_and_the_longest_replies():
    prompts = [calls(1, text="x" * size)[0].prompt for size in (200, 600)]
    priced = gateway(prices={"m": {"input": 2, "output": 10}})
    assert priced.estimate(role(max_tokens=10), prompts, 1000) == (1000, 100_000, 10_000, pytest.approx(0.3))
    assert gateway(prices={}).estimate(role(), prompts, 1).money is None


def test_closing_records_the_calls_in_flight_and_sends_no_more():
    started = threading.Event()
    closing = gateway(script=lambda call: started.set() or time.sleep(0.05) or "Q", concurrency=2)
    with ThreadPoolExecutor(1) as runs:
        run = runs.submit(closing.complete, calls(2000))
        started.wait(30)
        closing.close()
        assert isinstance(run.exception(), Paused)
    assert 0 < len(closing.recordings) == closing.recordings.spent().calls < 2000


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("kind: openai\n    concurency: 3", "line 4: unknown key 'concurency'; did you mean 'concurrency'"),
        ("kind: openai\n    key_variable: sk-pasted-by-mistake", "line 4: give the name of an environment variable"),
        ("kind: openai\n    url: localhost:8000", "line 4: 'url' must start with http"),
    ],
)
def test_a_mistake_in_the_endpoints_file_is_named_by_its_line(tmp_path, monkeypatch, lines, message):
    (tmp_path / "endpoints.yaml").write_text(f"endpoints:\n  lab:\n    {lines}\n")
    monkeypatch.setenv("FORKPOINT_ENDPOINTS", str(tmp_path / "endpoints.yaml"))
    with pytest.raises(ScenarioError, match=message) as raised:
        Gateway().endpoint(role("lab"))
    assert "sk-pasted" not in str(raised.value)
