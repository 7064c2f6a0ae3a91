import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from simulation.core.draws import MAX_SEED, Draws


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.integers(0, MAX_SEED), min_size=1, max_size=4), st.integers(0, 10**9), st.randoms())
def test_a_draw_is_the_same_alone_in_an_array_and_in_a_stack(seeds, tick, random):
    stack = Draws(seeds, 5, "path")
    stack.tick = tick
    agents = random.sample(range(5 * len(seeds)), 5)
    for agent, value in zip(agents, stack.uniform(np.array(agents), draw=2), strict=True):
        alone = Draws([seeds[agent // 5]], 5, "path")
        alone.tick = tick
        assert alone.one(agent % 5, draw=2) == value


def test_seed_path_tick_and_draw_number_each_give_independent_uniform_numbers():
    agents, later = np.arange(50_000), Draws([0], 50_000, "a")
    later.tick = 1
    streams = [
        Draws([seed], 50_000, path).uniform(agents, draw)
        for seed, path, draw in [(0, "a", 0), (1, "a", 0), (0, "b", 0), (0, "a", 1)]
    ]
    streams += [later.uniform(agents), Draws(agents, 1, "a").for_runs(agents), np.roll(streams[0], 1)]
    assert abs(np.corrcoef(streams) - np.eye(7)).max() < 0.02
    for stream in streams:
        assert abs(np.histogram(stream, 10, (0, 1))[0] - 5000).max() < 300
