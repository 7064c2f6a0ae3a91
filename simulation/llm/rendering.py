"""Execute a binding: from an agent's inputs to the prompt."""

import json
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from simulation.core.errors import ScenarioError, unknown
from simulation.llm.calls import Message, Prompt, Tool
from simulation.llm.options import Option
from simulation.llm.sandbox import Meter
from simulation.llm.schema import CallSite
from simulation.llm.slots import Slot
from simulation.llm.templates import Template, joined

_NO_PARAMETERS = {"type": "object", "properties": {}}


class Renderer:
    def __init__(self, site: CallSite, options: Sequence[Option], path: str) -> None:
        self.binding = binding = site.binding
        self.path = path
        names = [*site.signature.inputs, "data", "options", "constants"]
        self.slots = {name: Slot(name, binding, f"{path}.binding") for name in site.signature.inputs}
        self.texts = {key: Template(text, f"{path}.binding.text.{key}", names) for key, text in binding.text.items()}
        feedback, where = site.resolution.retries.feedback, f"{path}.resolution.retries.feedback"
        self.feedback = None if feedback is None else Template(feedback, where, [*names, "problem"])
        shown = Template(
            binding.actions.option, f"{path}.binding.actions.option", ["label", "description", "parameters"]
        )
        self.options, self.tools = [], []
        with Meter():
            for option in options:
                schema = option.action.params.model_json_schema() if option.args is None else _NO_PARAMETERS
                description = option.action.description
                values = {"label": option.label, "description": description, "parameters": list(schema["properties"])}
                self.options.append(shown.render(values))
                if site.resolution.parser.kind == "tool_call":
                    self.tools.append(Tool(option.label, description, json.dumps(schema)))

    def render(self, inputs: Mapping[str, Any], order: Sequence[int]) -> tuple[Prompt, dict[str, int]]:
        """The prompt, and how many entries each input lost to the token budget."""
        data, budget = self._kept(inputs), self.binding.budget
        prompt, dropped = self._prompt(data, order), dict[str, int]()
        if budget is None:
            return prompt, dropped
        room = budget.tokens * budget.characters_per_token
        for name in budget.drop:
            if characters(prompt) > room and data[name] not in (None, []):
                prompt, dropped[name] = self._shortened(data, name, order, room)
                data[name] = _without_oldest(data[name], dropped[name])
        if characters(prompt) > room:
            cause = f"a prompt is over {budget.tokens} tokens with nothing left to drop"
            raise ScenarioError(f"{self.path}.binding.budget", cause)
        return prompt, dropped

    def _shortened(self, data: dict[str, Any], name: str, order: Sequence[int], room: float) -> tuple[Prompt, int]:
        """Drop the fewest of an input's entries that make the prompt fit, or else all of them."""
        entries = len(data[name]) if isinstance(data[name], list) else 1

        @cache
        def without(count: int) -> Prompt:
            return self._prompt(data | {name: _without_oldest(data[name], count)}, order)

        def fits(count: int) -> bool:
            return characters(without(count)) <= room

        # A prompt is usually just over, so the search starts small. It never asks whether the empty input fits, as
        # the words for that can be longer than an entry.
        low, high = 1, 1
        while high < entries and not fits(high):
            low, high = high + 1, min(2 * high, entries)
        count = bisect_left(range(entries), True, low, high, key=fits)
        return without(count), count

    def _prompt(self, data: dict[str, Any], order: Sequence[int]) -> Prompt:
        tools = tuple(self.tools[index] for index in order) if self.tools else ()
        with Meter():
            return Prompt(self._messages(self._values(data, order)), tools)

    def retry(self, first: Prompt, inputs: Mapping[str, Any], order: Sequence[int], said: str, problem: str) -> Prompt:
        """The prompt for another attempt after the model `said` something that was not valid."""
        if self.feedback is None:
            return first
        with Meter():
            feedback = self.feedback.render(self._values(self._kept(inputs), order) | {"problem": problem})
        asked, prefill = (first.messages[:-1], first.messages[-1:]) if first.prefill else (first.messages, ())
        # Endpoints refuse a message with nothing in it.
        answered = [Message("assistant", first.prefill + said)] if (first.prefill + said).strip() else []
        return Prompt((*asked, *answered, Message("user", feedback), *prefill), first.tools)

    def _kept(self, inputs: Mapping[str, Any]) -> dict[str, Any]:
        if missing := self.slots.keys() - inputs.keys():
            raise ScenarioError(f"{self.path}.signature.inputs", unknown("input", min(missing), inputs))
        return {name: slot.kept(inputs[name]) for name, slot in self.slots.items()}

    def _values(self, data: dict[str, Any], order: Sequence[int]) -> dict[str, Any]:
        shown = [self.options[index] for index in order]
        options = joined(self.binding.actions.separator, shown, f"{self.path}.binding.actions.separator")
        texts = {name: slot.text(data[name]) for name, slot in self.slots.items()}
        return texts | {"data": data, "options": options, "constants": self.binding.constants}

    def _messages(self, values: dict[str, Any]) -> tuple[Message, ...]:
        kept: tuple[Message, ...] = ()
        for turn in self.binding.order:
            if parts := [text for part in turn.parts if (text := self.texts[part].render(values))]:
                kept += (Message(turn.role, joined(turn.separator, parts, f"{self.path}.binding.order")),)
        if all(message.role != "user" for message in kept):
            raise ScenarioError(f"{self.path}.binding.order", "the user's message came out empty")
        return kept


def _without_oldest(value: Any, count: int) -> Any:
    return value[count:] if isinstance(value, list) else None


def characters(prompt: Prompt) -> int:
    return sum(len(text) for _, text in prompt.messages) + sum(len(part) for tool in prompt.tools for part in tool)
