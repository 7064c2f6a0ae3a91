"""Proposing which of the coders' roles and call sites are the same one."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from coding.formats.cells import fold, fold_name


class Listed(NamedTuple):
    """A role or call site on one coder's list. It is `rated` if it was in an independent first submission."""

    key: int
    owner: int
    kind: str
    name: str
    primary: bool
    rated: bool = True


Group = list[Listed]


def group_records(records: Sequence[Listed], confirmed: Iterable[Sequence[int]] = ()) -> list[Group]:
    """Put each of one paper's records in a group, with at most one from each list.

    Groups of keys that a person has confirmed stay whole and apart. Other records join by name, and then the primary
    ones that are left join each other. Neither the order of the records nor that of the coders has any say.
    """
    waiting = {record.key: record for record in records}
    groups = [group for keys in confirmed if (group := [waiting.pop(key) for key in keys if key in waiting])]
    # Rated records go first, so that nothing listed later can change how they are paired.
    for rated in (True, False):
        if batch := [record for record in waiting.values() if record.rated == rated]:
            groups = _by_primary_flag(groups, _by_name(groups, batch))
    return sorted(groups, key=lambda group: (group[0].kind != "role", *_rank(leader(group))))


def leader(group: Group) -> Listed:
    """The record that gives a group its name."""
    return min(group, key=lambda record: (not record.rated, *_rank(record)))


def _by_name(settled: list[Group], batch: list[Listed]) -> list[Group]:
    """Add to the settled groups what belongs there, and return the new groups that the rest make."""
    named: dict[tuple[str, str], list[Group]] = {}
    for group in settled:
        for record in group:
            named.setdefault((record.kind, _folded(record.name)), []).append(group)
    new = []
    for record in sorted(batch, key=_rank):
        namesakes = named.setdefault((record.kind, _folded(record.name)), [])
        if home := next((group for group in namesakes if _apart(group, [record])), None):
            home.append(record)
        else:
            namesakes.append([record])
            new.append(namesakes[-1])
    return new


def _by_primary_flag(settled: list[Group], new: list[Group]) -> list[Group]:
    groups = list(settled)
    for group in new:  # Those that hold a primary record come first, in order of name.
        homes = (each for each in groups if each[0].kind == group[0].kind and _primary(each) and _apart(each, group))
        if _primary(group) and (home := next(homes, None)):
            home += group
        else:
            groups.append(group)
    return groups


def _primary(group: Group) -> bool:
    return any(record.primary for record in group)


def _apart(one: Group, other: Group) -> bool:
    return {record.owner for record in one}.isdisjoint(record.owner for record in other)


def _rank(record: Listed) -> tuple[bool, str, str]:
    return not record.primary, _folded(record.name), record.name


@lru_cache(4096)
def _folded(name: str) -> str:
    return fold(name) or fold_name(name)
