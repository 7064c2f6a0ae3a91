"""One input, from values to text: its history policy, its truncation and its format."""

import json
from collections.abc import Mapping
from typing import Any

import numpy as np

from simulation.core.errors import ScenarioError, unknown
from simulation.llm.schema import Binding, Serialisation
from simulation.llm.templates import Template


class Slot:
    def __init__(self, name: str, binding: Binding, path: str) -> None:
        self.path = f"{path}.slots.{name}"
        self.shape = shape = binding.slots.get(name, Serialisation())
        self.history, self.truncation = binding.history.get(name), binding.truncation.get(name)
        self.constants = binding.constants
        templates = {
            key: Template(source, f"{self.path}.{key}")
            for key, source in {"line": shape.line, "sentence": shape.sentence}.items()
            if source is not None
        }
        self.template = templates.get("sentence" if shape.format == "narrative" else "line")

    def kept(self, value: Any) -> Any:
        """What the history policy and truncation leave, as plain Python values, oldest first."""
        if isinstance(value, np.ndarray):
            value = value.tolist()
        if self.history and self.history.policy != "all" and isinstance(value, list | tuple):
            count = self.history.count or 0
            value = value[:count] if self.history.policy == "first" else value[max(len(value) - count, 0) :]
        return self._plain(value)

    def text(self, value: Any) -> str:
        shape = self.shape
        if value is None or value == [] or value == {}:
            return shape.empty
        listed = isinstance(value, list)
        entries = value if listed else [value]
        if not listed and not isinstance(value, dict) and not self.template and shape.format != "json":
            return str(value)
        if shape.number:
            entries = [{shape.number: n} | _record(entry) for n, entry in enumerate(entries, 1)]
        if self.history and self.history.order == "newest_first":
            entries = entries[::-1]
        if shape.format == "json":
            shown = [self._shown(entry) if isinstance(entry, dict) else entry for entry in entries]
            return json.dumps(shown if listed else shown[0], ensure_ascii=False)
        if shape.format == "table":
            return _table([self._shown(_record(entry)) for entry in entries])
        if self.template:
            lines = [self.template.render({"constants": self.constants} | _record(entry)) for entry in entries]
        elif listed:
            lines = [", ".join(self._pairs(entry)) if isinstance(entry, dict) else str(entry) for entry in entries]
        else:
            lines = self._pairs(entries[0])
        if shape.format == "narrative":
            return " ".join(lines)
        return "\n".join(f"- {line}" for line in lines) if shape.format == "bullets" else "\n".join(lines)

    def _plain(self, value: Any) -> Any:
        if isinstance(value, np.ndarray | np.generic):
            value = value.tolist()
        if isinstance(value, str):
            rule = self.truncation
            if rule is None or len(value) <= rule.characters:
                return value
            if rule.keep == "start":
                return value[: rule.characters] + rule.marker
            return rule.marker + value[-rule.characters :]
        if isinstance(value, list | tuple):
            return [self._plain(item) for item in value]
        if isinstance(value, Mapping):
            return {key: self._plain(item) for key, item in value.items()}
        return value

    def _shown(self, record: dict[str, Any]) -> dict[str, Any]:
        if missing := self.shape.fields.keys() - record.keys():
            raise ScenarioError(f"{self.path}.fields", unknown("field", min(missing), record))
        return {heading: record[field] for field, heading in self.shape.fields.items()} or record

    def _pairs(self, record: dict[str, Any]) -> list[str]:
        return [f"{heading}: {value}" for heading, value in self._shown(record).items()]


def _record(entry: Any) -> dict[str, Any]:
    return entry if isinstance(entry, dict) else {"value": entry}


def _table(records: list[dict[str, Any]]) -> str:
    headings = list(dict.fromkeys(heading for record in records for heading in record))
    rows = [headings, ["---"] * len(headings), *([record.get(h, "") for h in headings] for record in records)]
    # An agent's post must not be able to add a column or a row.
    cells = ([" ".join(str(cell).replace("|", "\\|").splitlines()) for cell in row] for row in rows)
    return "\n".join(f"| {' | '.join(row)} |" for row in cells)
