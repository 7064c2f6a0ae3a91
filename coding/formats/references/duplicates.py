"""Finding the duplicates among many references without comparing each with every other."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from rapidfuzz import fuzz

from coding.formats.references.matching import compare, disagreement
from coding.formats.references.profile import Profile, words
from coding.formats.references.reference import Reference

# Among references that share a key, each is compared with this many neighbours in the order of their titles.
_NEIGHBOURS = 20


class Link(NamedTuple):
    first: int
    second: int
    reason: str


@dataclass(frozen=True)
class Duplicates:
    groups: list[list[int]]  # The one to keep comes first: a known one, else a publication before a preprint.
    reasons: dict[int, str]  # Why each member of a group is in it.
    review: list[Link]  # Between the ones kept.


def find_duplicates(
    references: Sequence[Reference],
    known: int = 0,
    merged: Iterable[tuple[int, int]] = (),
    progress: Callable[[float], None] = lambda share: None,
) -> Duplicates:
    """The first `known` references have been judged before: `merged` pairs those of them that are one paper, as
    (kept, duplicate), and no others among them are joined."""
    profiles = [Profile(reference) for reference in references]
    progress(0.3)
    candidates = sorted(set(_candidates(profiles, known)))
    sure: list[Link] = []
    doubtful: list[Link] = []
    for count, (first, second) in enumerate(candidates):
        if count % 20_000 == 0:
            progress(0.5 + 0.5 * count / len(candidates))
        if match := compare(profiles[first], profiles[second]):
            (sure if match.sure else doubtful).append(Link(first, second, match.reason))

    group_of = [[index] for index in range(len(profiles))]

    def join(one: list[int], other: list[int]) -> None:
        one.extend(other)
        for index in other:
            group_of[index] = one

    for kept, duplicate in merged:
        join(group_of[kept], group_of[duplicate])
    reasons: dict[int, str] = {}
    # Ids first, so that a bare record which fits two publications cannot part either from its own duplicates.
    for link in sorted(sure, key=lambda link: not any(word in link.reason for word in (" id ", "DOI"))):
        one, other = sorted((group_of[link.first], group_of[link.second]), key=lambda group: group[0])
        if one is other:
            continue
        if other[0] < known:
            doubtful.append(link._replace(reason="A new record matches both"))
        elif conflict := _conflict(profiles, one, other):
            doubtful.append(link._replace(reason=f"{link.reason}, but their other records have {conflict}"))
        else:
            join(one, other)
            reasons.setdefault(link.first, link.reason)
            reasons.setdefault(link.second, link.reason)

    groups = [group for index, group in enumerate(group_of) if group[0] == index and max(group) >= known and group[1:]]
    for group in groups:
        kept = group[0] if group[0] < known else min(group, key=lambda index: (profiles[index].preprint, index))
        group.sort(key=lambda index: (index != kept, index))
    review: dict[tuple[int, int], str] = {}
    for link in doubtful:
        first, second = sorted((group_of[link.first][0], group_of[link.second][0]))
        if first != second:
            review.setdefault((first, second), link.reason)
    return Duplicates(groups, reasons, [Link(*pair, reason) for pair, reason in sorted(review.items())])


def _conflict(profiles: list[Profile], one: list[int], other: list[int]) -> str:
    """A chain of good matches can join two publications that plainly differ."""
    pairs = ((profiles[first], profiles[second]) for first in one[:_NEIGHBOURS] for second in other[:_NEIGHBOURS])
    return next(filter(None, (disagreement(a, b) for a, b in pairs)), "")


def _candidates(profiles: list[Profile], known: int) -> Iterator[tuple[int, int]]:
    def order(index: int) -> tuple[str, str, int, int]:
        each = profiles[index]
        return each.title, each.names[0].family if each.names else "", each.year or 0, each.page

    ordered = sorted(range(len(profiles)), key=order)
    for keys, worth_comparing in _BLOCKS:
        blocks = defaultdict(list)
        for index in ordered:
            for key in keys(profiles[index]):
                blocks[key].append(index)
        for block in blocks.values():
            for at, one in enumerate(block[:-1], 1):
                for other in block[at : at + _NEIGHBOURS]:
                    if max(one, other) >= known and one != other and worth_comparing(profiles[one], profiles[other]):
                        yield (one, other) if one < other else (other, one)


def _ids(each: Profile) -> Iterable[Hashable]:
    abstract = "".join(words(each.reference.abstract[:200]))[:100]
    return filter(None, (each.doi, each.preprint_doi, each.arxiv_id, each.pmid, len(abstract) == 100 and abstract))


def _place(each: Profile) -> Iterable[Hashable]:
    return [(each.volume, each.page, each.last_page if each.page == 1 else 0)] if each.volume and each.page else []


def _ends(each: Profile) -> Iterable[Hashable]:
    return [each.title[:20], (each.title[-20:],)]


def _first_author(each: Profile) -> Iterable[Hashable]:
    return [(name.family, name.initial) for name in each.names[:1]]


def _team(each: Profile) -> Iterable[Hashable]:
    return combinations(sorted({(name.family, name.initial) for name in each.names[:3]}), 2)


def _share_a_name(a: Profile, b: Profile) -> bool:
    return any(one.family == other.family for one in a.names[:3] for other in b.names[:3])


def _titles_alike(a: Profile, b: Profile) -> bool:
    if fuzz.ratio(a.title, b.title, score_cutoff=80):
        return True
    return a.title in b.title or b.title in a.title or (a.preprint != b.preprint and _topics_meet(a, b))


def _topics_meet(a: Profile, b: Profile) -> bool:
    return 4 * len(a.topic & b.topic) >= len(a.topic) + len(b.topic) and _share_a_name(a, b)


_BLOCKS: list[tuple[Callable[[Profile], Iterable[Hashable]], Callable[[Profile, Profile], bool]]] = [
    (_ids, lambda a, b: True),
    (_place, lambda a, b: _share_a_name(a, b) or _titles_alike(a, b)),
    (_ends, _titles_alike),
    (_first_author, _titles_alike),
    (_team, lambda a, b: a.preprint or b.preprint),
]
