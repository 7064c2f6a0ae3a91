"""Sharing the work: each paper gets so many coders, and each coder about as much to do."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.db.models import QuerySet

from coding.errors import Refusal
from coding.history.acting import acting
from coding.papers.models import Paper
from coding.projects.models import Member
from coding.sheets import assignment, queue
from coding.sheets.balancing import Need, balance
from coding.sheets.independence import IfSeen, NotBlind, seen_papers
from coding.sheets.models import Sheet, SheetQuerySet


class HandedOver(NamedTuple):
    papers: int
    kept: int  # Those that none of the successors could take.


def share(
    member: Member, papers: QuerySet[Paper], coders: Sequence[Member], per_paper: int = 1, if_seen: IfSeen = "ask"
) -> int:
    """Bring each included paper up to `per_paper` coders, and return how many assignments were made.

    These coders' unopened sheets on the papers are shared out afresh, so that a newcomer relieves the others.
    """
    with acting(member.user_id):
        chosen = assignment.assignable(member, papers, coders)
        sheets = _assignments(chosen)
        list(sheets.filter(counted_at=None).select_for_update(of=["self"]).values("pk"))
        loose = sheets.filter(coder__in=coders).unopened()
        have = Counter(paper for paper, _ in _pairs(sheets))
        held = Counter(paper for paper, _ in _pairs(loose))
        wanted = {paper: max(per_paper - have[paper], 0) + held[paper] for paper in chosen.values_list("pk", flat=True)}
        pairs = _plan(chosen, wanted, coders, loose, if_seen)
        if short := sorted(Counter(wanted) - Counter(paper for paper, _ in pairs)) if if_seen != "skip" else []:
            raise Refusal(
                f"These coders are too few to give {chosen.get(pk=short[0]).key} {per_paper} coders. Choose more."
            )
        stays = set(pairs)
        moved = [pk for pk, *pair in loose.values_list("pk", "paper", "coder") if tuple(pair) not in stays]
        Sheet.objects.filter(pk__in=moved).delete()
        return assignment.give(member, pairs)


def hand_over(member: Member, leaver: Member, successors: Sequence[Member], if_seen: IfSeen = "ask") -> HandedOver:
    """Share a coder's unfinished papers among others, who start afresh. What the leaver did stays theirs."""
    if not successors or leaver in successors:
        raise Refusal(f"Choose who takes over from {leaver}.")
    with acting(member.user_id):
        papers = Paper.objects.filter(pk__in=unfinished(leaver).values("paper"))
        chosen = assignment.assignable(member, papers, successors)
        wanted = dict.fromkeys(chosen.values_list("pk", flat=True), 1)
        pairs = _plan(chosen, wanted, successors, Sheet.objects.none(), if_seen)
        assignment.unassign(member, chosen.filter(pk__in=[paper for paper, _ in pairs]), [leaver])
        assignment.give(member, pairs)
    return HandedOver(len(pairs), len(wanted) - len(pairs))


def unfinished(coder: Member) -> QuerySet[Sheet]:
    return queue.to_code(coder).filter(counted_at=None)


def _assignments(papers: QuerySet[Paper]) -> SheetQuerySet:
    return Sheet.objects.filter(paper__in=papers, withdrawn_at=None, coder__isnull=False)


def _pairs(sheets: QuerySet[Sheet]) -> set[tuple[int, int]]:
    return set(sheets.values_list("paper", "coder"))


def _plan(
    papers: QuerySet[Paper],
    wanted: Mapping[int, int],
    coders: Sequence[Member],
    loose: QuerySet[Sheet],
    if_seen: IfSeen,
) -> list[tuple[int, int]]:
    """A coder who has seen another's sheet on a paper gets it only where nobody else can."""
    held = _pairs(loose)
    taken = _pairs(_assignments(papers)) - held
    seen = seen_papers(papers, coders) - held
    waiting = queue.current().filter(coder__in=coders, submitted_at=None).exclude(pk__in=loose)
    busy = Counter(waiting.values_list("coder", flat=True))
    loads = {coder.pk: busy[coder.pk] for coder in coders}
    blind, last_resort = [], []
    for paper, count in sorted(wanted.items()):
        # Shuffled, or the same two coders would always be paired.
        free = [pk for pk in random.Random(paper).sample(list(loads), len(loads)) if (paper, pk) not in taken]
        able = sorted((pk for pk in free if (paper, pk) not in seen), key=lambda pk: (paper, pk) not in held)
        blind.append(Need(paper, count, able))
        if count > len(able) and if_seen != "skip":
            last_resort.append(Need(paper, count - len(able), [pk for pk in free if pk not in able]))
    pairs = balance(last_resort, loads)
    if pairs and if_seen == "ask":
        raise NotBlind(pairs)
    for _, coder in pairs:
        loads[coder] += 1
    return pairs + balance(blind, loads)
