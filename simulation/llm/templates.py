"""Sandboxed Jinja. A template comes from a scenario, and what it is given is never itself read as a template."""

from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import Any

import jinja2
from jinja2 import meta
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment, SecurityError

from simulation.core.errors import ScenarioError, unknown

MAX_CHARACTERS = 4_000_000


class _Sandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset({"*", "**"})

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if operator == "**" or not all(isinstance(side, int | float) for side in (left, right)):
            raise SecurityError("powers and repeated text are not allowed")
        return left * right

    def getattr(self, obj: Any, attribute: str) -> Any:
        # Otherwise a field called `items` or `values` would print as the dictionary's method.
        return obj[attribute] if isinstance(obj, dict) and attribute in obj else super().getattr(obj, attribute)


_SANDBOX = _Sandbox(undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True)
# `lipsum` and `random` draw from a generator that no seed controls.
_SANDBOX.globals.clear()
del _SANDBOX.filters["random"]


@lru_cache(maxsize=1024)
def _compiled(source: str) -> tuple[jinja2.Template, set[str]]:
    tree = _SANDBOX.parse(source)
    names = meta.find_undeclared_variables(tree)
    return _SANDBOX.from_string(tree), names


class Template:
    """`path` is where mistakes are reported. Given `names`, a use of any other is found before the first call."""

    def __init__(self, source: str, path: str, names: Collection[str] | None = None) -> None:
        self.path = path
        try:
            self._template, self.uses = _compiled(source)
        except jinja2.TemplateSyntaxError as error:
            raise ScenarioError(path, f"line {error.lineno} of the template: {error.message}") from None
        if names is not None and (strangers := self.uses - set(names)):
            raise ScenarioError(path, unknown("input", min(strangers), names))

    def render(self, values: Mapping[str, Any]) -> str:
        pieces, size = [], 0
        try:
            for piece in self._template.generate(values):
                pieces.append(piece)
                if (size := size + len(piece)) > MAX_CHARACTERS:
                    raise SecurityError(f"it gives more than {MAX_CHARACTERS:,} characters")
        except (jinja2.TemplateError, ArithmeticError, LookupError, TypeError, ValueError, RecursionError) as error:
            raise ScenarioError(self.path, f"the template failed: {error}") from None
        return "".join(pieces)
