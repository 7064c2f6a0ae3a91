import random

import pytest


def test_the_states_given_back_are_those_of_the_same_beginning_however_little_room_there_is():
    transformers = pytest.importorskip("transformers", reason="needs the extra `local`: ./run local")
    import torch

    from simulation.llm.backends.prefixes import Prefixes

    def states(tokens):
        """Like a model's, each token's state depends on all before it."""
        numbers = torch.tensor([hash(tuple(tokens[: end + 1])) % 9973 for end in range(len(tokens))])
        return numbers.float().reshape(1, 1, -1, 1)

    draw, prefixes, reused = random.Random(0), Prefixes(most_bytes=12 * 8 * 4 * 4), []
    for _ in range(300):
        tokens = [token for _ in range(draw.randint(1, 6)) for token in [draw.randrange(2)] * 7]
        known, cache = prefixes.longest(tokens)
        reused.append(known)
        if known:
            assert torch.equal(cache.layers[0].keys, states(tokens[:known]))
            assert torch.equal(cache.layers[1].values, states(tokens[:known]) * 3)
        own = states(tokens)
        prefixes.keep(tokens, transformers.DynamicCache([(own, -own), (own * 2, own * 3)]))
        assert len(prefixes._blocks) <= 12
    assert max(reused) >= 24
