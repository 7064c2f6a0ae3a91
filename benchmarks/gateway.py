"""How full a live experiment keeps its concurrency limit, and what recording a call costs.

python -m benchmarks.gateway [RUNS]

160 naming games of 4 agents run through the OpenAI SDK, against a scripted server on loopback that takes 200 ms to
answer. With a limit of 32, 160 calls a second are possible for as long as 16 runs remain, each having 2 in flight.
They run in one process on SQLite, as on the command line, and in two on PostgreSQL, as workers do.
"""

import json
import os
import random
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import accumulate
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

import django
from django.core.management import call_command

from coding.site.servers.environment import configure
from coding.site.servers.postgres import Postgres
from simulation.api import Gateway, find_plan, run_multiverse
from simulation.llm.address import RECORDINGS
from simulation.llm.calls import Key, Message, ModelCall, Prompt
from simulation.llm.schema import Role
from tests.simulation.llm.server import Say, Server

LIMIT, LATENCY, WANTED = 32, 0.2, 0.85
SPAWN = get_context("spawn")


def serve(pipe):
    rng, spans = random.Random(0), []

    def model(body):
        began = time.monotonic()
        time.sleep(LATENCY)
        spans.append((began, time.monotonic()))
        # Now and then the other name, so that runs differ in length and the last few finish alone.
        return Say(f'{{"name": "{"M" if rng.random() < 0.97 else "Q"}"}}')

    with Server(model) as server:
        pipe.send(server.url)
        while pipe.recv():
            pipe.send(spans)
            spans.clear()


def play(runs, model, account_id, together):
    """When each run ended, and the processor time that they took."""
    import openai  # noqa: F401  (slow to load, and no part of a call)

    settings = {"params.model": model, "params.endpoint": "lab", "population.n": 4, "params.max_rounds": 10}
    plan, ended = find_plan("naming_game", settings | {"plan.seeds": runs}), {}
    with TemporaryDirectory() as folder, open_gateway(Path(folder), account_id) as gateway:
        together.wait(300)

        def progress(stage, done, total):
            ended[done] = time.monotonic(), time.process_time()

        summary = run_multiverse(plan, Path(folder), gateway=gateway, progress=progress)
    assert summary["runs"]["completed"] == runs, summary["runs"]
    return [at for done, (at, _) in ended.items() if done], ended[runs][1] - ended[0][1]


def open_gateway(folder, account_id):
    if account_id is None:
        return Gateway(folder / RECORDINGS)
    django.setup()
    from coding.calls.gateways import gateway_for
    from coding.calls.models import Account

    return gateway_for(Account.objects.get(pk=account_id))


def fill_the_limit(label, server, runs, processes, account_id):
    with SPAWN.Manager() as manager, ProcessPoolExecutor(processes, SPAWN) as pool:
        together = manager.Barrier(processes)
        players = [pool.submit(play, runs // processes, f"m{n}", account_id, together) for n in range(processes)]
        ends, seconds = zip(*(player.result() for player in players), strict=True)
    server.send(True)
    spans = server.recv()
    start, end = min(began for began, _ in spans), sorted(sum(ends, []))[-LIMIT // 2]
    rate = sum(over <= end for _, over in spans) / (end - start)
    most = max(accumulate(step for _, step in sorted(edge for a, b in spans for edge in [(a, 1), (b, -1)])))
    print(f"{label}: {len(spans):,} calls in {max(over for _, over in spans) - start:.1f} s, at most {most} in flight")
    print(
        f"  While 16 or more runs remained: {rate:.1f} calls a second, {rate * LATENCY / LIMIT:.1%} of those possible"
    )
    print(f"  Processor time for each call: {sum(seconds) / len(spans) * 1000:.1f} ms")
    holds = rate * LATENCY / LIMIT >= WANTED and most <= LIMIT
    print(f"{'PASS' if holds else 'FAIL'}  {WANTED:.0%} of the calls possible, and at most {LIMIT} in flight")


def instant(label, folder, account_id, count):
    role = Role(model="scripted-demo", endpoint="scripted")
    prompt = Prompt((Message("user", "Some words to read. " * 40 + "Options: Q, M."),))
    asked, rates = [ModelCall(Key("run", 0, agent), role, prompt) for agent in range(count)], []
    with open_gateway(folder, account_id) as gateway:
        for _ in ("made", "looked up"):
            began = time.perf_counter()
            gateway.complete(asked)
            rates.append(count / (time.perf_counter() - began))
    print(f"{label}, an instant model: {rates[0]:,.0f} calls a second made, {rates[1]:,.0f} looked up")


def main(runs=160):
    ours, theirs = SPAWN.Pipe()
    SPAWN.Process(target=serve, args=(theirs,), daemon=True).start()
    with TemporaryDirectory() as folder:
        home = Path(folder).resolve()
        lab = {"kind": "openai", "url": ours.recv(), "concurrency": LIMIT}
        (home / "e.yaml").write_text(json.dumps({"endpoints": {"lab": lab}}))
        os.environ.update(FORKPOINT_HOME=str(home), DATABASE_URL="", FORKPOINT_ENDPOINTS=str(home / "e.yaml"))
        configure()
        database = Postgres(home)
        database.start()
        try:
            django.setup()
            call_command("migrate", "calls", verbosity=0)
            from coding.calls.models import Account

            instant("SQLite", home, None, 25 * runs)
            instant("PostgreSQL", home, Account.objects.create().pk, 25 * runs)
            fill_the_limit("One process on SQLite", ours, runs, 1, None)
            fill_the_limit("Two processes on PostgreSQL", ours, runs, 2, Account.objects.create().pk)
        finally:
            database.stop()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
