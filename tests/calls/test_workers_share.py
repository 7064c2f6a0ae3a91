"""Several workers on one account or one endpoint. Each gateway has a session of its own, as a process has."""

import os
import random
import signal
import subprocess
import sys
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest
from django.db import connection

from coding.calls import session
from coding.calls.gateways import export_calls, gateway_for
from coding.calls.limit import fair_shares
from coding.calls.models import Account
from coding.calls.session import CONNECTIONS, Session
from simulation.api import Budget, Gateway, Paused, Reply
from simulation.llm.calls import Fault
from tests.calls.parts import COMMITS_CALLS, configure, on_postgresql, scripted
from tests.servers import _postgres, database_url, eventually
from tests.simulation.llm.parts import calls
from tests.simulation.llm.server import HANG

pytestmark = COMMITS_CALLS


@pytest.fixture
def workers(account):
    with ExitStack() as opened:
        yield lambda *arguments, on=account, **settings: opened.enter_context(on_postgresql(on, *arguments, **settings))


@pytest.fixture
def threads():
    with ThreadPoolExecutor(160) as pool:
        yield pool


class Watched:
    """A model that notes every call, and the most that it had at once."""

    def __init__(self, seconds=0.01):
        self.seconds, self.asked, self.now, self.most, self.lock = seconds, Counter(), 0, 0, threading.Lock()

    def __call__(self, call):
        with self.lock:
            self.asked[call.key.agent] += 1
            self.now += 1
            self.most = max(self.most, self.now)
        time.sleep(self.seconds)
        with self.lock:
            self.now -= 1
        return Reply(str(random.random()), input_tokens=10, output_tokens=1)


class Held:
    """A model that answers when it is let go."""

    def __init__(self):
        self.asked, self.go = [], threading.Event()

    def __call__(self, call):
        self.asked.append(call)
        assert self.go.wait(60)
        return Reply("held", input_tokens=10, output_tokens=1)


def test_workers_that_want_the_same_calls_pay_once_and_get_the_same_replies(account, workers, threads):
    model = Watched()
    replies = list(threads.map(lambda worker: worker.complete(calls(40)), [workers(model, 8) for _ in range(3)]))
    assert replies[0] == replies[1] == replies[2]
    assert model.asked == Counter(range(40)) and account.spent() == (40, 400, 40, 0)


def test_a_cap_is_reached_and_not_passed(account, workers, threads):
    account.cap(Budget(calls=50))
    model = Watched()
    runs = [threads.submit(workers(model, 8).complete, calls(60, 100 * n)) for n in range(3)]
    assert all("calls = 50" in str(run.exception()) for run in runs)
    assert model.asked.total() == account.spent().calls == 50


def test_a_worker_waits_for_what_another_has_only_reserved(account, workers, threads):
    account.cap(Budget(tokens=400))
    slow = Held()
    first = threads.submit(workers(slow).complete, calls(1))
    eventually(lambda: slow.asked)
    second = threads.submit(workers().complete, calls(1, 1))
    time.sleep(0.3)
    waited = not second.done()
    slow.go.set()
    assert waited and first.result() and second.result()


def test_one_limit_holds_over_workers_and_experiments(workers, threads):
    model = Watched(0.02)
    gateways = [workers(model, 4, on=Account.objects.create()) for _ in range(5)]
    replies = sum(threads.map(lambda gateway: gateway.complete(calls(20)), gateways), [])
    assert (len(replies), model.most) == (100, 4)


def test_a_busy_worker_makes_room_for_a_newcomer(workers, threads):
    model = Watched()
    busy = workers(model, 2)
    endless = threads.submit(busy.complete, calls(5000))
    eventually(lambda: model.asked)
    assert workers(model, 2).complete(calls(3, 5000)) and not endless.done()
    busy.close()


def test_retry_after_and_the_halved_limit_reach_a_worker_that_was_not_told(workers):
    def refuse(call):
        refused.append(time.monotonic())
        raise Fault("busy", "rate_limit", "HTTP 429", wait=0.8)

    refused, slow = [], Held()
    told = workers(refuse, 8)
    with ThreadPoolExecutor(2) as runs:
        runs.submit(told.complete, calls(1))
        eventually(lambda: refused)
        told.close()
        runs.submit(workers(slow, 8, on=Account.objects.create()).complete, calls(8))
        eventually(lambda: slow.asked)
        waited = time.monotonic() - refused[0]
        time.sleep(0.2)
        at_once = len(slow.asked)
        slow.go.set()
    assert waited >= 0.8 and at_once <= 4


def test_fair_shares_use_every_place_that_is_wanted_and_starve_nobody():
    rng = random.Random(0)
    for _ in range(300):
        places, wanted = rng.randint(1, 20), {str(n): rng.randint(0, 12) for n in range(rng.randint(1, 8))}
        turns = [fair_shares(places, wanted, turn) for turn in range(len(wanted))]
        for shares in turns:
            assert sum(shares.values()) == min(places, sum(wanted.values()))
            assert all(shares[n] == wanted[n] or max(shares.values()) - 1 <= shares[n] < wanted[n] for n in wanted)
        assert all(any(shares[name] for shares in turns) for name in wanted if wanted[name])


@pytest.mark.parametrize("blow", [signal.SIGKILL, signal.SIGSTOP], ids=["killed", "frozen"])
def test_a_lost_workers_places_and_calls_come_back_and_its_charges_stay(account, server, monkeypatch, tmp_path, blow):
    configure(monkeypatch, tmp_path, model={"kind": "openai", "url": server.url, "concurrency": 2})
    account.cap(Budget(calls=9))
    server.faults = {3: HANG, 4: HANG}
    command = [sys.executable, "-m", "tests.calls.worker", str(account.pk), "0", "6"]
    environment = os.environ | {"DATABASE_URL": database_url()}
    with subprocess.Popen(command, env=environment, cwd=Path(__file__).parents[2]) as lost:
        try:
            with gateway_for(account) as gateway:
                eventually(lambda: len(server.seen) == 5 and len(gateway.recordings) == 3)
                # The sixth is charged while it waits for a place.
                eventually(lambda: account.spent().calls == 6)
                lost.send_signal(blow)
                assert len(gateway.complete(calls(6))) == 6
                with pytest.raises(Paused, match="calls = 9"):
                    gateway.complete(calls(7))
        finally:
            lost.kill()
    assert (len(server.seen), account.spent().calls) == (8, 9)


def test_a_call_longer_than_the_silence_allowed_stays_its_senders(account, workers, threads, monkeypatch):
    monkeypatch.setattr(session, "SILENCE_SECONDS", 1)
    slow = Held()
    first = threads.submit(workers(slow).complete, calls(1))
    eventually(lambda: slow.asked)
    second = threads.submit(workers().complete, calls(1))
    time.sleep(1.5)
    slow.go.set()
    assert first.result() == second.result() and account.spent().calls == 1


def test_160_threads_share_a_few_connections_and_closing_gives_them_back(workers, threads):
    def connections():
        with connection.cursor() as cursor:
            cursor.execute("SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()")
            return cursor.fetchone()[0]

    before, slow = connections(), Held()
    gateway = workers(slow, 32)
    runs = [threads.submit(gateway.complete, calls(1, n)) for n in range(160)]
    eventually(lambda: len(slow.asked) == 32)
    during = connections()
    slow.go.set()
    assert all(run.result() for run in runs) and during <= before + CONNECTIONS
    gateway.close()
    eventually(lambda: connections() <= before)


def test_thousands_of_calls_are_looked_up_in_a_few_statements(workers, monkeypatch):
    recorded = workers().complete(calls(2, 2999))
    replay, statements, run = workers(replay=True), [], Session.run
    monkeypatch.setattr(Session, "run", lambda self, *given: statements.append(self) or run(self, *given))
    assert list(replay.recordings.find_all(calls(5000)).values()) == recorded
    assert statements.count(replay.recordings._session) == 3


def test_a_reply_that_arrives_while_the_database_restarts_is_kept(account, workers, threads):
    slow = Held()
    gateway = workers(slow)
    run = threads.submit(gateway.complete, calls(10))
    eventually(lambda: len(slow.asked) == 4)
    connection.close()
    _postgres().stop()
    try:
        slow.go.set()
        time.sleep(0.2)
    finally:
        _postgres().start()
    assert len(run.result()) == len(slow.asked) == account.spent().calls == 10


def test_a_database_that_stays_away_is_a_pause_and_the_work_resumes(account, workers, monkeypatch):
    def lose_database(call):
        if call.key.agent == 3:
            _postgres().stop()
        return "Q"

    monkeypatch.setattr(session, "PATIENCE_SECONDS", 0.1)
    connection.close()
    try:
        with workers(lose_database, 1) as gateway, pytest.raises(Paused, match="database could not be reached"):
            gateway.complete(calls(6))
    finally:
        _postgres().start()
    assert len(workers().complete(calls(6))) == 6 and account.spent().calls == 7


def test_an_export_replays_and_carries_the_spending_and_the_caps(account, workers, tmp_path):
    faults = [Fault("transient", "timeout", "late", maybe_billed=True)]

    def script(call):
        with suppress(IndexError):
            raise faults.pop()
        return Reply("a\0b", raw={"half": "\ud83d"}, model="m-1", input_tokens=7, output_tokens=2)

    account.cap(Budget(calls=32, money=5))
    gateway = workers(script, priced={"m": {"input": 2, "output": 10}})
    replies = gateway.complete(calls(30))
    for _ in range(2):
        export_calls(account, tmp_path / "calls.sqlite")
    assert [path.name for path in tmp_path.iterdir()] == ["calls.sqlite"]
    offline = Gateway(tmp_path / "calls.sqlite", replay=True)
    assert offline.complete(calls(30)) == replies
    for fact in ("spent", "budget", "faults", "answered_by", "__len__"):
        assert getattr(offline.recordings, fact)() == getattr(gateway.recordings, fact)()
    with pytest.raises(Paused, match="calls = 32"):
        scripted(tmp_path / "calls.sqlite", priced={"m": {"input": 2, "output": 10}}).complete(calls(32))
