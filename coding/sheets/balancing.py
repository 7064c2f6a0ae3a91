"""Sharing papers among coders as evenly as who may code what allows."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple


class Need(NamedTuple):
    """A paper that lacks so many coders, and who may take it, the preferred first."""

    paper: int
    lacks: int
    candidates: Sequence[int]


def balance(needs: Sequence[Need], loads: Mapping[int, int]) -> list[tuple[int, int]]:
    """Pairs of paper and coder that leave the heaviest load, counting `loads`, as light as it can be.

    Giving each paper to the least busy candidate is not enough, since that coder may be the only one able to take a
    later paper. So a busy candidate may take the paper and pass one of theirs on, along a chain that ends at the
    least busy coder within reach.
    """
    load = dict(loads)
    candidates = {need.paper: need.candidates for need in needs}
    holders: dict[int, set[int]] = defaultdict(set)
    # For a giver and a taker, the papers that could pass between them.
    passable: dict[tuple[int, int], set[int]] = defaultdict(set)

    def move(paper: int, giver: int | None, taker: int) -> None:
        for holder in holders[paper]:
            for other in candidates[paper]:
                passable[holder, other].discard(paper)
        holders[paper] = {holder for holder in holders[paper] if holder != giver} | {taker}
        for holder in holders[paper]:
            for other in set(candidates[paper]) - holders[paper]:
                passable[holder, other].add(paper)

    for paper, count, able in needs:
        for _ in range(min(count, len(able))):
            reached = [coder for coder in able if coder not in holders[paper]]
            step: dict[int, tuple[int, int | None]] = dict.fromkeys(reached, (paper, None))
            for giver in reached:  # The list grows as it is walked.
                for other in load:
                    if other not in step and passable[giver, other]:
                        step[other] = (next(iter(passable[giver, other])), giver)
                        reached.append(other)
            least_busy = min(reached, key=load.__getitem__)
            load[least_busy] += 1
            taker: int | None = least_busy
            while taker is not None:
                passed, source = step[taker]
                move(passed, source, taker)
                taker = source
    return [(paper, coder) for paper, coders in holders.items() for coder in sorted(coders)]
