"""How full a live experiment keeps its concurrency limit: python -m benchmarks.gateway

160 naming games of 4 agents run through the OpenAI SDK, against a scripted server on loopback that takes 200 ms to
answer. With a limit of 32, 160 calls a second are possible for as long as 16 runs remain, each having 2 in flight.
"""

import random
import time
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

from simulation.llm.address import RECORDINGS
from simulation.llm.endpoints import Endpoint
from simulation.llm.gateway import Gateway
from simulation.multiverse.experiment import run_multiverse
from simulation.multiverse.loading import find_plan
from tests.simulation.llm.server import Say, Server

RUNS, LIMIT, LATENCY = 160, 32, 0.2


def serve(pipe):
    # Now and then the other name, so that runs differ in length and the last few finish alone.
    rng = random.Random(0)
    with Server(lambda body: Say(f'{{"name": "{"M" if rng.random() < 0.97 else "Q"}"}}'), LATENCY) as server:
        pipe.send(server.url)
        pipe.recv()
        pipe.send([seen.at for seen in server.seen])


def main():
    context = get_context("spawn")
    ours, theirs = context.Pipe()
    context.Process(target=serve, args=(theirs,), daemon=True).start()
    endpoint = Endpoint(kind="openai", url=ours.recv(), concurrency=LIMIT)
    settings = {"params.model": "scripted", "params.endpoint": "lab", "population.n": 4, "params.max_rounds": 10}
    plan = find_plan("naming_game", settings | {"plan.seeds": RUNS})
    finished = {}

    def progress(stage, done, total):
        finished[done] = time.monotonic(), time.process_time()

    with TemporaryDirectory() as folder, Gateway(Path(folder) / RECORDINGS, endpoints={"lab": endpoint}) as gateway:
        summary = run_multiverse(plan, Path(folder), gateway=gateway, progress=progress)
    ours.send("stop")
    arrivals = ours.recv()
    assert summary["runs"]["completed"] == RUNS, summary["runs"]

    end = min(at for done, (at, _) in finished.items() if done > RUNS - LIMIT // 2)
    rate = sum(at + LATENCY <= end for at in arrivals) / (end - arrivals[0])
    print(f"{len(arrivals):,} calls in {arrivals[-1] + LATENCY - arrivals[0]:.1f} s")
    print(f"While 16 or more runs remained: {rate:.1f} calls a second, {rate * LATENCY / LIMIT:.1%} of those possible")
    print(f"Processor time for each call: {(finished[RUNS][1] - finished[0][1]) / len(arrivals) * 1000:.1f} ms")


if __name__ == "__main__":
    main()
