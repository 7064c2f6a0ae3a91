"""Which of a scenario's settings an axis is likely to mean, and which values its levels name."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from coding.planning.choices import MAX_LEVELS, DraftAxis, DraftLevel
from coding.sheets.models import DecisionPoint
from simulation.api import Catalogue, Setting, fold_key

MOST_LIKELY = 8
# A name that denies or counts a value means something else: "the last one" is not the policy `last`.
_QUALIFIED = re.compile(
    r"\b(no|not|non|never|without|neither|unless|except|then|one|two|three|few|\d+)\b", re.IGNORECASE
)
_NUMBER = re.compile(r"-?(0|[1-9]\d{0,14})(\.\d+)?")


@lru_cache(10_000)
def words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"[^\W_]+", text.casefold()))


def values_named(setting: Setting, names: Sequence[str]) -> list[str]:
    """For each level, the value that its name plainly gives, or nothing. Two names for one value are both unclear."""
    found = [_value_named(setting, name) for name in names]
    return [value if found.count(value) == 1 else "" for value in found]


def _value_named(setting: Setting, name: str) -> str:
    if _NUMBER.fullmatch(name.strip()):
        return name.strip() if type(setting.value) in (int, float) or setting.value is None and not setting.text else ""
    said, values = words(name), [setting.written(value) for value in setting.values]
    within = [] if _QUALIFIED.search(name) else [value for value in values if words(value) and words(value) <= said]
    matches = [value for value in values if words(value) == said] or within
    return matches[0] if len(matches) == 1 else ""


class _Match(NamedTuple):
    score: float
    setting: Setting
    # Whether two of the three kinds of evidence agree: the item, the axis's name, and its levels' names.
    plain: bool


@lru_cache(5_000)
def _matches(catalogue: Catalogue, item: str, name: str, levels: tuple[str, ...]) -> list[_Match]:
    """Kept, since the page asks about every decision point of its paper each time that it is drawn."""
    matches, item, wanted = [], fold_key(item), words(name)
    for setting in catalogue.settings.values():
        described, own = item in map(fold_key, setting.items), words(setting.key.rpartition(".")[2])
        alike = len(own & wanted) / max(len(own | wanted), 1)
        named = sum(map(bool, values_named(setting, levels))) if setting.values or described else 0
        if described or alike >= 0.5 or named >= 2:
            score = 2 * described + 3 * alike + 2 * (named >= 2) + 0.5 * (named == 1) + 0.25 * bool(setting.values)
            # Any number would fit any numeric setting, so only listed values tell settings apart.
            agreeing = described + (alike == 1 or alike >= 0.5 and named >= 2) + (named >= 2 and bool(setting.values))
            # The scenario's author meant a parameter to be varied.
            matches.append(_Match(score + 0.75 * setting.key.startswith("params."), setting, agreeing >= 2))
    return sorted(matches, key=lambda match: -match.score)[:MOST_LIKELY]


def _matches_of(catalogue: Catalogue, axis: DraftAxis) -> list[_Match]:
    return _matches(catalogue, axis.item, axis.name, tuple(level.name for level in axis.levels))


def likely(catalogue: Catalogue, axis: DraftAxis) -> list[Setting]:
    """Best first."""
    return [match.setting for match in _matches_of(catalogue, axis)]


def plain_setting(catalogue: Catalogue, axis: DraftAxis) -> Setting | None:
    """The likeliest setting, if it is plain enough to be filled in unasked."""
    return next((match.setting for match in _matches_of(catalogue, axis)[:1] if match.plain), None)


def bind(axis: DraftAxis, setting: Setting, before: Setting | None = None) -> None:
    """Point the axis at a setting, with the values that can be told. The scenario's own is the baseline, if listed.

    What was filled in for the setting `before` goes, and what a person typed stays.
    """
    axis.key, levels = setting.key, [(level.name, level.value) for level in axis.levels]
    filled_in = _usual_levels(before) if before else []
    if levels == filled_in or not any(name or value for name, value in levels):
        axis.levels = [DraftLevel(name=name, value=value) for name, value in _usual_levels(setting)]
    else:
        names = [level.name for level in axis.levels]
        stale = {value for _, value in filled_in} | set(values_named(before, names) if before else ())
        for level, value in zip(axis.levels, values_named(setting, names), strict=True):
            level.value = value or ("" if level.value in stale else level.value)
    now = setting.written(setting.value)
    axis.baseline = next((level for level in axis.levels if level.value == now), axis.levels[0]).id
    axis.branch = "parse_failures" if {"DR-3", "DR-4"} & set(setting.items) else ""


def _usual_levels(setting: Setting) -> list[tuple[str, str]]:
    now, *others = dict.fromkeys(map(setting.written, [setting.value, *setting.values]))
    if setting.text and not others:
        # A second wording starts as a copy of the first.
        return [("as in the scenario", now), ("reworded", now)]
    return [("", value) for value in [now, *(others or [""])][:MAX_LEVELS]]


def axis_for(point: DecisionPoint) -> DraftAxis:
    """A decision point as an axis that is not yet bound."""
    names = [*point.levels[:MAX_LEVELS], "", ""][: max(2, min(len(point.levels), MAX_LEVELS))]
    return DraftAxis.model_validate(
        {
            "name": point.axis.surviving.name,
            "point": point.pk,
            "question": point.question,
            "item": point.item.key if point.item else "",
            "determinability": point.determinability,
            "levels": [{"name": name[:500]} for name in names],
        }
    )
