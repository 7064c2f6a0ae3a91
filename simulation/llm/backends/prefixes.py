"""A local model's attention states for the beginnings of recent prompts, so that only a prompt's new part is computed.

A table's prompts come as runs need them, so the one most like a prompt is seldom the one before it.
"""

from collections import OrderedDict
from collections.abc import Iterator, Sequence
from hashlib import blake2b
from typing import Any

import torch
import transformers

_BLOCK = 8


class Prefixes:
    def __init__(self, most_bytes: int = 2**30) -> None:
        self._room = most_bytes
        # For a block of tokens and all that came before it: every layer's keys and values. The last used comes last.
        self._blocks: OrderedDict[bytes, list[Any]] = OrderedDict()

    def longest(self, tokens: Sequence[int]) -> tuple[int, Any]:
        """How many of these tokens are known, and a cache that holds them."""
        known = [self._blocks[name] for name in _names(tokens) if name in self._blocks]
        if not known:
            return 0, None
        states = [torch.cat(pieces, dim=-2) for pieces in zip(*known, strict=True)]
        return len(known) * _BLOCK, transformers.DynamicCache(zip(states[0::2], states[1::2], strict=True))

    def keep(self, tokens: Sequence[int], cache: Any) -> None:
        # A sliding window or a recurrent state has forgotten what it would need in order to go back.
        if not all(type(layer) is transformers.DynamicLayer and layer.is_initialized for layer in cache.layers):
            return
        states = [state for layer in cache.layers for state in (layer.keys, layer.values)]
        # Backwards, so that a block is never dropped before those that follow it.
        for index, name in reversed(list(enumerate(_names(tokens)))):
            if name not in self._blocks:
                self._blocks[name] = [state.narrow(-2, index * _BLOCK, _BLOCK).clone() for state in states]
                self._room -= _size(self._blocks[name])
            self._blocks.move_to_end(name)
        while self._room < 0:
            self._room += _size(self._blocks.popitem(last=False)[1])


def _names(tokens: Sequence[int]) -> Iterator[bytes]:
    so_far = blake2b()
    for end in range(_BLOCK, len(tokens) + 1, _BLOCK):
        so_far.update(repr(tokens[end - _BLOCK : end]).encode())
        yield so_far.digest()


def _size(block: Sequence[Any]) -> int:
    return sum(state.nbytes for state in block)
