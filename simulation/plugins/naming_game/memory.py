"""An agent's memory as one whole number, so that a cohort's memories are a column.

Each interaction is a digit from 1 to W squared, for the agent's own name and its partner's. The newest is the lowest.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from simulation.core.draws import Ids


@dataclass(frozen=True)
class Memory:
    names: int
    length: int

    @property
    def base(self) -> int:
        return self.names**2 + 1

    def encode(self, interactions: Iterable[tuple[int, int]]) -> int:
        """Own and partner's names, oldest first."""
        code = 0
        for own, partner in interactions:
            code = code * self.base + own * self.names + partner + 1
        return code

    def decode(self, code: int) -> list[tuple[int, int]]:
        interactions = []
        while code:
            code, digit = divmod(code, self.base)
            interactions.append(divmod(digit - 1, self.names))
        return interactions[::-1]

    def recent(self, codes: Ids, length: int) -> Ids:
        """The newest `length` interactions of each memory."""
        span = self.base**length
        # NumPy divides by a constant several times faster than it takes a remainder.
        return codes - codes // span * span

    def after(self, codes: Ids, own: Ids, partner: Ids) -> Ids:
        return self.recent(codes, self.length - 1) * self.base + (own * self.names + partner + 1)

    def partners(self, codes: Ids) -> Iterator[Ids]:
        """The names heard, newest first, with -1 where a memory is not yet full."""
        for age in range(self.length):
            digit = codes // self.base**age % self.base
            yield (digit - 1) % self.names * (digit > 0) - (digit == 0)
