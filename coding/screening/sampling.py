"""Stratified samples that anyone can draw again from the seed."""

import secrets
from collections import defaultdict
from collections.abc import Mapping, Sequence
from hashlib import sha256

from coding.analysis.counted import NOT_SET
from coding.errors import Refusal
from coding.history.acting import acting
from coding.papers.models import Paper, Pass, Stage
from coding.projects.models import Member
from coding.screening.models import Draw, Purpose
from coding.sheets.assignment import set_pass
from coding.sheets.models import Sheet


def sample(frame: Mapping[str, Sequence[str]], size: int, seed: int, purpose: str) -> dict[str, list[str]]:
    """Each stratum gets one paper while they last, and each further one goes to the stratum furthest below its share.

    Hashes stand in for a random generator, so the result depends on no library's version and on no order of papers.
    """

    def lot(name: str) -> bytes:
        return sha256(f"{seed}:{purpose}:{name}".encode()).digest()

    total = sum(map(len, frame.values()))
    taken = dict.fromkeys(sorted(frame, key=lot), 0)
    for _ in range(size):
        room = (name for name in taken if taken[name] < len(frame[name]))
        taken[max(room, key=lambda name: (not taken[name], len(frame[name]) * size - taken[name] * total))] += 1
    return {name: sorted(sorted(keys, key=lot)[: taken[name]]) for name, keys in frame.items()}


def draw(member: Member, purpose: str, size: int, seed: int | None = None) -> Draw:
    """A pass-1 sample is drawn from the papers that nobody has begun, and moves into pass 1."""
    member.require_admin()
    with acting(member.user_id):
        member.project.lock()
        papers = member.project.papers.filter(stage=Stage.INCLUDED, excluded=False)
        if purpose == Purpose.PASS_1:
            papers = papers.exclude(sheets__in=Sheet.objects.started())
        frame, ids = defaultdict(list), {}
        for pk, key, stratum in papers.order_by("key").values_list("pk", "key", "stratum"):
            frame[stratum or NOT_SET].append(key)
            ids[key] = pk
        if size > len(ids):
            which = " that nobody has begun to code" * (purpose == Purpose.PASS_1)
            raise Refusal(f"{size:,} cannot be drawn from {len(ids):,} included paper{'s' * (len(ids) != 1)}{which}.")
        seed = secrets.randbelow(10**9) if seed is None else seed
        drawn = sample(frame, size, seed, purpose)
        chosen = sorted(ids[key] for keys in drawn.values() for key in keys)
        if purpose == Purpose.PASS_1:
            # A second draw takes the place of the first, as far as the first has not been assigned.
            earlier = [pk for each in member.project.draws.filter(purpose=purpose) for pk in each.papers]
            papers.filter(pk__in=earlier, coding_pass=Pass.PILOT, sheets=None).update(coding_pass=None)
            set_pass(member, Paper.objects.filter(pk__in=chosen), Pass.PILOT)
        fields = {"purpose": purpose, "seed": seed, "frame": frame, "drawn": drawn, "papers": chosen}
        return member.project.draws.create(by=member, **fields)
