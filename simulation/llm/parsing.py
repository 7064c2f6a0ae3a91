"""Execute a parser and a validity rule: from a reply to an option, or to the reason why there is none."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from time import thread_time
from typing import Any

import regex
from pydantic import ValidationError

from simulation.core.errors import ScenarioError
from simulation.core.limits import most, past
from simulation.llm.calls import Reply
from simulation.llm.options import Option
from simulation.llm.patterns import compiled
from simulation.llm.schema import Resolution

Found = tuple[Any, Any]
_DECODER = json.JSONDecoder(strict=False)


@dataclass(frozen=True)
class Reading:
    """An option's index and its arguments, or a `problem`: refused, empty, truncated, unparsed or invalid."""

    option: int | None = None
    args: Mapping[str, Any] = field(default_factory=dict)
    problem: str = ""
    detail: str = ""


class Reader:
    def __init__(self, resolution: Resolution, options: Sequence[Option], path: str) -> None:
        self.parser, self.validity, self.options = resolution.parser, resolution.validity, options
        self.pattern = compiled(self.parser.pattern or "", self.validity.ignore_case)
        self.path = path
        self.places = {self._folded(option.label): index for index, option in enumerate(options)}
        if len(self.places) < len(options):
            raise ScenarioError(f"{path}.validity.ignore_case", "two options differ only in their letter case")

    def read(self, reply: Reply, prefill: str = "") -> Reading:
        if reply.finish == "refusal":
            return Reading(problem="refused", detail="the model declined to answer")
        if reply.finish == "length" and self.validity.truncated == "reject":
            return Reading(problem="truncated", detail="the reply was cut off before its end")
        if not reply.text.strip() and not reply.tool_calls:
            return Reading(problem="empty", detail="the reply was empty")
        text = prefill + reply.text
        if self.parser.kind == "tool_call":
            found = [(name, next(_objects(arguments or "{}"), None)) for name, arguments in reply.tool_calls]
        elif self.parser.kind == "json":
            found = [(fields.pop(self.parser.key), fields) for fields in _objects(text) if self.parser.key in fields]
        else:
            found = [self._groups(match) for match in self._matches(text)]
        if not found:
            return Reading(problem="unparsed", detail="no answer was found in the required form")
        return self._valid(*found[0 if self.parser.pick == "first" else -1])

    def _matches(self, text: str) -> list[regex.Match[str]]:
        seconds, began = most("pattern_seconds"), thread_time()
        # The library's clock is not this thread's, and a busy machine must not fail a sound pattern.
        while thread_time() - began < seconds / 2:
            with suppress(TimeoutError, MemoryError):
                return list(self.pattern.finditer(text, concurrent=False, timeout=seconds))
        cause = f"it went {past('pattern_seconds')}; repeats within repeats are the usual cause"
        raise ScenarioError(f"{self.path}.parser.pattern", cause)

    def _groups(self, match: regex.Match[str]) -> Found:
        named = {name: value for name, value in match.groupdict().items() if value is not None}
        group = "answer" if "answer" in self.pattern.groupindex else min(self.pattern.groups, 1)
        return match[group] or "", named

    def _valid(self, answer: Any, fields: Any) -> Reading:
        label = answer.strip() if isinstance(answer, str) else json.dumps(answer)
        index = self.places.get(self._folded(label))
        if index is None:
            return Reading(problem="invalid", detail=f"{label[:80]!r} is not one of the options")
        option = self.options[index]
        if option.args is not None:
            return Reading(index, option.args)
        if fields is None:
            return Reading(problem="unparsed", detail="the arguments are not a JSON object")
        params = option.action.params
        try:
            # Other keys, such as the model's reason, are no mistake.
            args = params.model_validate({key: value for key, value in fields.items() if key in params.model_fields})
        except ValidationError as error:
            first = error.errors()[0]
            return Reading(problem="invalid", detail=f"{'.'.join(map(str, first['loc']))}: {first['msg']}")
        try:
            args.model_dump_json()
        except ValueError:
            return Reading(problem="invalid", detail="the arguments hold an escape that is no character")
        return Reading(index, args.model_dump())

    def _folded(self, label: str) -> str:
        return label.casefold() if self.validity.ignore_case else label


def _objects(text: str) -> Iterator[dict[str, Any]]:
    """Each JSON object in a reply, whatever prose or code fence surrounds it."""
    end = 0
    while (start := text.find("{", end)) >= 0:
        try:
            found, end = _DECODER.raw_decode(text, start)
        except (ValueError, RecursionError):
            end = start + 1
        else:
            yield found
