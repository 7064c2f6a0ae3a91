"""Sandboxed Jinja. A template comes from a scenario, and what it is given is never itself read as a template."""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from typing import Any

import jinja2
from jinja2 import meta
from jinja2.sandbox import SecurityError

from simulation.core.errors import ScenarioError, unknown
from simulation.core.limits import most, past
from simulation.llm.sandbox import Meter, Sandbox

_SANDBOX = Sandbox()
_MOST_CHARACTERS = most("prompt")


@lru_cache(maxsize=1024)
def _compiled(source: str) -> tuple[jinja2.Template, set[str]]:
    tree = _SANDBOX.parse(source)
    return _SANDBOX.metered(tree), meta.find_undeclared_variables(tree)


class Template:
    """`path` is where mistakes are reported. Given `names`, a use of any other is found before the first call."""

    def __init__(self, source: str, path: str, names: Collection[str] | None = None) -> None:
        self.path = path
        try:
            self._template, self.uses = _compiled(source)
        except jinja2.TemplateSyntaxError as error:
            raise ScenarioError(path, f"line {error.lineno} of the template: {error.message}") from None
        except (RecursionError, SyntaxError, MemoryError, ValueError):
            raise ScenarioError(path, "the template is nested too deeply, or holds too long a number") from None
        if names is not None and (strangers := self.uses - set(names)):
            raise ScenarioError(path, unknown("input", min(strangers), names))

    def render(self, values: Mapping[str, Any]) -> str:
        pieces, size = [], 0
        try:
            with Meter() as meter:
                for piece in self._template.generate(values):
                    pieces.append(piece)
                    if (size := size + len(piece)) > _MOST_CHARACTERS:
                        raise SecurityError(f"it is {past('prompt')}")
                meter.spend(size)
        except Exception as error:
            # Filters and methods raise what they like, and all of it is the template's doing.
            raise ScenarioError(self.path, f"the template failed: {str(error)[:300]}") from None
        return "".join(pieces)


def joined(separator: str, texts: Sequence[str], path: str) -> str:
    """A long separator between many parts is as large as anything that a template could make."""
    try:
        with Meter() as meter:
            meter.spend(len(separator) * len(texts))
    except SecurityError as error:
        raise ScenarioError(path, f"the prompt cannot be made: {error}") from None
    return separator.join(texts)
