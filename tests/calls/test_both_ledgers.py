"""What a gateway promises, whether its calls are in SQLite or in PostgreSQL."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from functools import partial

import pytest

from simulation.api import Budget, Paused, Price, Reply, ScenarioError, SimulationError, Usage
from simulation.llm.calls import Fault
from tests.calls.parts import COMMITS_CALLS, on_postgresql, scripted
from tests.servers import eventually
from tests.simulation.llm.parts import calls, role


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=COMMITS_CALLS)])
def gateway(request, tmp_path):
    """Makes gateways on the same recordings."""
    if request.param == "sqlite":
        make = partial(scripted, tmp_path / "calls")
    else:
        make = partial(on_postgresql, request.getfixturevalue("account"))
    with ExitStack() as opened:
        yield lambda **settings: opened.enter_context(make(**settings))


def test_equal_prompts_are_separate_samples_whatever_the_concurrency(gateway):
    alone = [reply.text for reply in scripted(None, concurrency=1).complete(calls(40))]
    assert [reply.text for reply in gateway(concurrency=8).complete(calls(40))] == alone and set(alone) == {"Q", "M"}


def test_a_replay_asks_nothing_and_a_miss_is_an_error(gateway):
    first = gateway().complete(calls(3))
    replay = gateway(script=pytest.fail, replay=True)
    assert replay.complete(calls(3)) == first
    for changed in (calls(1, start=3), calls(1, text="another prompt"), calls(1, temperature=0.1)):
        with pytest.raises(SimulationError, match="no call is recorded"):
            replay.complete(changed)


def test_runs_share_one_limit_and_reach_it(gateway):
    full = threading.Barrier(6, timeout=30)
    shared = gateway(script=lambda call: str(full.wait()), concurrency=6)
    with ThreadPoolExecutor(12) as runs:
        replies = sum(runs.map(lambda run: shared.complete(calls(2, start=2 * run)), range(12)), [])
    assert max(reply.in_flight for reply in replies) == 6


def test_two_runs_that_want_one_call_pay_once(gateway):
    shared = gateway(script=lambda call: time.sleep(0.02) or "Q")
    with ThreadPoolExecutor(4) as runs:
        list(runs.map(lambda _: shared.complete(calls(1)), range(4)))
    assert shared.recordings.spent().calls == 1


def test_a_cap_outlasts_its_process_until_it_is_raised(gateway):
    for budget in (Budget(calls=5), None, Budget(tokens=10**6)):
        with gateway(budget=budget) as capped, pytest.raises(Paused, match="calls = 5"):
            capped.complete(calls(8))
        assert len(capped.recordings) == capped.recordings.spent().calls == 5
    raised = gateway(budget=Budget(calls=8))
    assert len(raised.complete(calls(8))) == raised.recordings.spent().calls == 8


@pytest.mark.parametrize("budget", [Budget(money=0.01), Budget(tokens=3000)])
def test_money_and_tokens_stop_short_of_their_caps_by_at_most_one_call(gateway, budget):
    prices = {"m": {"input": 2, "output": 10}}
    capped = gateway(script=lambda call: Reply("Q", input_tokens=50, output_tokens=10), priced=prices, budget=budget)
    with pytest.raises(Paused, match="budget is spent"):
        capped.complete(calls(100, max_tokens=20))
    spent = capped.recordings.spent()
    assert spent == (49, 49 * 50, 49 * 10, pytest.approx(49 * 0.0002))


def test_a_cap_on_money_needs_a_price(gateway):
    with pytest.raises(ScenarioError, match="needs a price for m"):
        gateway(budget=Budget(money=1)).complete(calls(1))


def test_closing_records_the_calls_in_flight_and_sends_no_more(gateway):
    started = threading.Event()
    closing = gateway(script=lambda call: started.set() or time.sleep(0.05) or "Q", concurrency=2)
    with ThreadPoolExecutor(1) as runs:
        run = runs.submit(closing.complete, calls(2000))
        started.wait(30)
        closing.close()
        assert isinstance(run.exception(), Paused)
    assert 0 < len(closing.recordings) == closing.recordings.spent().calls < 2000


def test_a_call_that_was_charged_but_never_got_a_place_costs_nothing(gateway):
    go = threading.Event()
    closing = gateway(script=lambda call: str(go.wait(60)), concurrency=2)
    with ThreadPoolExecutor(2) as runs:
        runs.submit(closing.complete, calls(9))
        eventually(lambda: closing.recordings.spent().calls == 3 and closing._lines["model"].limit.in_flight == 2)
        runs.submit(closing.close)
        try:
            eventually(lambda: closing.recordings.spent().calls == 2)
        finally:
            go.set()
    assert (len(closing.recordings), closing.recordings.spent().calls, closing.recordings.faults()) == (2, 2, {})


def test_the_demonstration_is_recorded_in_batches_once_and_within_the_cap(gateway, monkeypatch):
    monkeypatch.setattr("simulation.llm.gateway.RECORDED_TOGETHER", 8)
    odd = "Options: Q, M. \0 \ud83d ' %s \\"
    asked = [replace(call, role=role("scripted", "scripted-demo")) for call in calls(30, text=odd)]
    prices = {"scripted": {"scripted-demo": Price(input=2, output=10)}}
    with pytest.raises(Paused, match="calls = 21"):
        gateway(budget=Budget(calls=21), prices=prices).complete(asked)
    raised = gateway(budget=Budget(calls=99), prices=prices)
    assert len(raised.recordings) == raised.recordings.spent().calls == 21
    replies, ledger = raised.complete(asked), raised.recordings
    assert ledger.record_together(list(zip(asked, replies, strict=True))) == set()
    assert gateway(replay=True).complete(asked) == replies and {"Q", "M"} <= {reply.text for reply in replies}
    assert ledger.spent() == pytest.approx(Usage.of_all(replies)) and ledger.spent().money > 0
    assert [(build["model"], build["calls"]) for build in ledger.answered_by()] == [("scripted-demo", 30)]


def test_nul_and_half_an_emoji_come_back_as_they_were_recorded(gateway):
    odd = "a\0b\ud83d"
    said = Reply(odd, tool_calls=[["say", odd]], model=odd, fingerprint="é" * 5000, raw={odd: odd}, input_tokens=1)
    [first] = gateway(script=lambda call: said).complete(calls(1, text=odd))
    again = gateway(replay=True)
    assert again.complete(calls(1, text=odd)) == [first]
    assert (first.text, first.raw) == ("a\0b?", {odd: odd})
    assert [(build["model"], build["calls"]) for build in again.recordings.answered_by()] == [("ab?", 1)]


def test_calls_recorded_together_keep_whatever_they_hold(gateway):
    odd = "'; %s %(me)s $1 \\' \"\n--"
    replies = gateway(script=lambda call: Reply(odd, model=odd), concurrency=16).complete(calls(60, text=odd))
    again = gateway(replay=True)
    assert again.complete(calls(60, text=odd)) == replies and {reply.text for reply in replies} == {odd}
    assert [(build["model"], build["calls"]) for build in again.recordings.answered_by()] == [(odd, 60)]


def test_a_fault_is_counted_and_is_refunded_unless_it_may_have_been_billed(gateway):
    faults = [Fault("busy", "rate_limit", "slow\0 down\ud83d"), Fault("transient", "timeout", "", maybe_billed=True)]

    def script(call):
        if faults:
            raise faults.pop(0)
        return "Q"

    through = gateway(script=script)
    assert through.complete(calls(1))[0].transport_retries == ["rate_limit", "timeout"]
    assert through.recordings.faults() == {"rate_limit": 1, "timeout": 1}
    assert (len(through.recordings), through.recordings.spent().calls) == (1, 2)


def test_a_back_end_that_crashes_leaves_nobody_waiting_for_its_call(gateway):
    crashing = gateway(script=lambda call: 1 / 0, budget=Budget(calls=2))
    with pytest.raises(ZeroDivisionError):
        crashing.complete(calls(1))
    assert gateway().complete(calls(1))
    with pytest.raises(Paused, match="calls = 2"):
        crashing.complete(calls(2))
