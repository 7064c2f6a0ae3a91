"""How large a confined scenario or plan may be. Those on templates and patterns hold for every scenario."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from simulation.core.errors import ScenarioError


class Limit(NamedTuple):
    most: int
    of: str


UPLOAD_LIMITS = {
    "bytes": Limit(500_000, "bytes in a file"),
    "nesting": Limit(40, "levels of nesting"),
    "values": Limit(50_000, "values, with aliases and parameters written out"),
    "characters": Limit(2_000_000, "characters, with aliases and parameters written out"),
    "templates": Limit(100_000, "characters in the texts that hold a template's tags"),
    "settings": Limit(500, "settings changed at once"),
    "components": Limit(100, "components of one sort"),
    "agents": Limit(1_000_000, "agents"),
    "world": Limit(200_000_000, "bytes of agents' columns"),
    "edges": Limit(5_000_000, "edges"),
    "ticks": Limit(5_000_000, "ticks in a run"),
    "names": Limit(100, "names in a naming game"),
    "entries": Limit(1_000, "entries in a memory or a feed, or bins"),
    "held": Limit(20_000_000, "entries in all agents' memories or feeds"),
    "states": Limit(2**22, "memory states in a table"),
    "samples": Limit(10_000, "samples of a prompt"),
    "retries": Limit(200, "retries of a call"),
    "max_tokens": Limit(200_000, "tokens in a reply"),
    "arms": Limit(1_000, "arms"),
    "seeds": Limit(100_000, "seeds"),
    "resamples": Limit(2_000, "resamples of a table"),
    "runs": Limit(2_000_000, "runs, over all arms"),
    "agent_runs": Limit(500_000_000, "agents, over all runs"),
    "arm_values": Limit(1_000_000, "values, over all arms"),
    "arm_characters": Limit(50_000_000, "characters, over all arms"),
    "options": Limit(10_000, "options at a call site"),
    "prompt": Limit(4_000_000, "characters from a template"),
    "template_work": Limit(20_000_000, "characters handled in making a prompt"),
    "template_seconds": Limit(1, "second of processor time for a prompt"),
    "pattern": Limit(2_000, "characters in a pattern"),
    "pattern_repeats": Limit(200_000, "characters in a pattern with its repeats written out"),
    "pattern_seconds": Limit(1, "second for a pattern to read a reply"),
}


def most(limit: str) -> int:
    return UPLOAD_LIMITS[limit].most


def past(limit: str) -> str:
    return f"past the limit of {most(limit):,} {UPLOAD_LIMITS[limit].of}"


def within(limit: str, amount: float, path: str) -> None:
    if amount > most(limit):
        raise ScenarioError(path, f"{round(amount):,} is {past(limit)}" if amount < 1e18 else f"this is {past(limit)}")


class Size:
    """Counts a document, and stops at the first part that is past a limit or is not plain data.

    Each text that is a key of `standing_for` counts as its value.
    """

    def __init__(self, document: Any, standing_for: Mapping[str, Any] | None = None) -> None:
        self.values = self.characters = 0
        self._templates: set[str] = set()
        self._add(document, (), standing_for or {})

    def hold_templates(self) -> None:
        """Compiling a template costs far more than reading it, and no meter runs meanwhile."""
        within("templates", sum(map(len, self._templates)), "call_sites")

    def _add(self, value: Any, place: tuple[Any, ...], standing_for: Mapping[str, Any]) -> None:
        self.values += 1
        if self.values > _MOST_VALUES:
            raise _at(place, f"this is {past('values')}")
        if isinstance(value, str):
            if value in standing_for:
                return self._add(standing_for[value], place, {})
            self.characters += len(value)
            if self.characters > _MOST_CHARACTERS:
                raise _at(place, f"this is {past('characters')}")
            if "{{" in value or "{%" in value:
                self._templates.add(value)
            if "\0" in value:
                raise _at(place, "text cannot hold the null character")
        elif isinstance(value, dict | list | tuple):
            if len(place) > most("nesting"):
                raise _at(place, f"this is {past('nesting')}")
            for key, item in value.items() if isinstance(value, dict) else enumerate(value):
                if isinstance(value, dict):
                    self._add(key, place, {})
                self._add(item, (*place, key), standing_for)
        elif isinstance(value, int):
            if value.bit_length() > 63:
                raise _at(place, "this number is too large")
        elif value is not None and not isinstance(value, float):
            raise _at(place, "give text, a number, true or false, a list or 'key: value' lines")
        return None


_MOST_VALUES, _MOST_CHARACTERS = most("values"), most("characters")


def _at(place: tuple[Any, ...], cause: str) -> ScenarioError:
    return ScenarioError(".".join(str(key)[:60] for key in place[:8]) or "the file", cause)
