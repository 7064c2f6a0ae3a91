import os
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simulation.api import default_registry, example, run_scenario
from simulation.core.draws import MAX_SEED, Draws
from simulation.kit import Cost, Note, Policy, Provider, Selection

SMALL = {"population.n": 12, "steps.0.run.ticks": 4}
EXAMPLES = ["echo_chamber", "opinion_cohort", "prisoners_dilemma", "ledger"]


class Jumbled(Policy):
    def __init__(self, order):
        self.order = order

    def select(self, view, t, rng):
        return Selection(np.array(self.order))


class Scattered(Provider):
    """Asks the mock in small batches, in any order, on several threads, with retries and a cost."""

    def __init__(self, inner, shuffle, size):
        self.inner, self.shuffle, self.size = inner, shuffle, size

    def decide(self, requests, ctx):
        jumbled = self.shuffle.sample(list(requests), len(requests))
        batches = [jumbled[i : i + self.size] for i in range(0, len(jumbled), self.size)]
        with ThreadPoolExecutor(self.size) as pool:
            answers = {a.agent_id: a for batch in pool.map(lambda b: self.inner.decide(b, ctx), batches) for a in batch}
        for answer in answers.values():
            answer.retries, answer.cost = self.shuffle.randrange(3), Cost(calls=1)
            answer.trace = [Note("retry", {})] * answer.retries
        return [answers[request.agent_id] for request in requests]


@settings(derandomize=True, max_examples=12, deadline=None)
@given(st.permutations(range(12)), st.integers(0, 99), st.integers(1, 5))
def test_the_order_of_a_batch_and_of_its_answers_changes_nothing(order, seed, size):
    registry = default_registry()
    registry.policies.add("jumbled", lambda spec, ctx: Jumbled(order))
    registry.providers.add("scattered", lambda s, ctx: Scattered(ctx.provider("agents", ""), random.Random(seed), size))
    plain = example("echo_chamber", SMALL)
    providers = [*plain.model_dump()["providers"], {"kind": "scattered"}]
    changes = {"policy.kind": "jumbled", "providers": providers, "executors.0.options.provider": "scattered"}
    scattered = run_scenario(plain.changed(changes), seed, registry)
    assert scattered.digest == run_scenario(plain, seed).digest
    assert scattered.cost["calls"] == 48
    assert scattered.integrity["retries"] == len(scattered.log.events(kind="retry")) > 0
    cohort = example("opinion_cohort", SMALL)
    jumbled = cohort.changed({"policy.kind": "jumbled"})
    assert run_scenario(jumbled, seed, registry).digest == run_scenario(cohort, seed).digest


def test_another_process_with_another_hash_seed_agrees():
    code = f"from simulation.api import *\nfor n in {EXAMPLES}: print(run_scenario(example(n, {SMALL}), 3).digest)"
    printed = subprocess.check_output([sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": "7"}, text=True)
    assert printed.split() == [run_scenario(example(name, SMALL), 3).digest for name in EXAMPLES]


@pytest.mark.parametrize("name", EXAMPLES)
def test_workers_do_not_affect_one_another_and_seeds_differ(name):
    def digest(seed):
        return run_scenario(example(name, SMALL), seed).digest

    with ThreadPoolExecutor(3) as pool:
        together = list(pool.map(digest, range(3)))
    assert together == list(map(digest, range(3)))
    assert len(set(together)) == 3


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.integers(0, MAX_SEED), st.integers(0, 40), st.integers(-1, 10**6))
def test_an_agents_generator_gives_the_draws_that_an_array_gives(seed, agent, tick):
    draws = Draws([5, seed], 10, "path")
    draws.tick = tick
    generator = draws.generator(agent)
    assert [generator.random() for _ in range(3)] == [draws.uniform(np.arange(41), draw)[agent] for draw in range(3)]
