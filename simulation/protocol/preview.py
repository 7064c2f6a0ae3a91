"""A call site's prompt for its `example`, through the kernel's own renderer. It loads no plugin and calls no model."""

from dataclasses import dataclass
from math import prod
from typing import Any, Literal

from pydantic import create_model

from simulation.core.actions import Action
from simulation.core.errors import ScenarioError, unknown
from simulation.core.scenario import Options, checked
from simulation.llm.calls import Message
from simulation.llm.options import offered
from simulation.llm.rendering import Renderer
from simulation.llm.sandbox import Meter
from simulation.llm.schema import CallSite
from simulation.protocol.drafts import declared, with_params
from simulation.protocol.places import at
from simulation.protocol.specification import Example, ExampleAction, Specification

_MOST_OPTIONS = 1_000


@dataclass(frozen=True)
class Preview:
    """Each message has a `role` and a `text`. Where there are none, `problem` says why."""

    messages: tuple[Message, ...] = ()
    problem: str = ""
    # The inputs that the example lacks, which are shown by name between ‹ and ›.
    placeholders: tuple[str, ...] = ()


def preview_prompt(spec: Specification, call_site: str) -> Preview:
    """Only the binding need be finished. A draft that cannot be rendered gives a `problem`, and nothing is raised."""
    if call_site not in spec.call_sites:
        return Preview(problem=unknown("call site", call_site, spec.call_sites))
    record, path = spec.call_sites[call_site], f"call_sites.{call_site}"
    declaration = with_params(declared("call_site", record), spec.params)
    example = Example.model_validate(record.get("example", {}))
    binding = declaration.get("binding") or {}
    # Until the messages are given, the texts are shown as one.
    order = binding.get("order") or [{"role": "user", "parts": list(binding.get("text", ()))}]
    whole = {"role": "", "signature": declaration.get("signature", {}), "binding": binding | {"order": order}}
    inputs = at(declaration, ("signature", "inputs")) or {}
    lacking = tuple(name for name in inputs if name not in example.inputs)
    try:
        site = checked(CallSite, whole | {"resolution": {"parser": {"kind": "json"}}}, path)
        encoding = site.binding.actions
        # With no example, any option that the encoding names is shown as it would be.
        names = encoding.offer or tuple(encoding.labels) or ("‹option›",)
        actions = example.actions or dict.fromkeys(names, ExampleAction())
        if len(actions) > _MOST_OPTIONS:
            raise ScenarioError(path, f"a preview shows at most {_MOST_OPTIONS:,} actions")
        encoding = encoding if example.actions or not encoding.offer else encoding.model_copy(update={"labels": {}})
        options = offered(encoding, [_action(*each, path) for each in actions.items()], f"{path}.binding.actions")
        values = example.inputs | {name: _placeholder(name, site) for name in lacking}
        # One allowance for all the tries that a token budget takes, since a page is waiting.
        with Meter():
            prompt, _ = Renderer(site, options, path).render(values, range(len(options)))
    except ScenarioError as error:
        advice = f" (it may need a value for {', '.join(lacking)} under 'example')" * (
            bool(lacking) and "failed" in error.cause
        )
        return Preview(problem=f"{error}{advice}", placeholders=lacking)
    return Preview(prompt.messages, placeholders=lacking)


def _placeholder(name: str, site: CallSite) -> Any:
    shape = site.binding.slots.get(name)
    fields = [field for field in shape.fields if field != shape.number] if shape else []
    return [{field: f"‹{field}›" for field in fields}] if fields else f"‹{name}›"


def _action(name: str, example: ExampleAction, path: str) -> Action:
    path += f".example.actions.{name}.arguments"
    if prod(len(values) or 1 for values in example.arguments.values()) > _MOST_OPTIONS:
        raise ScenarioError(path, f"these give more than {_MOST_OPTIONS:,} options")
    literal: Any = Literal
    fields: dict[str, Any] = {
        key: (literal[tuple(values)] if values else str, ...) for key, values in example.arguments.items()
    }
    if bad := [
        key for key in fields if not key.isidentifier() or key.startswith(("_", "model_")) or hasattr(Options, key)
    ]:
        raise ScenarioError(path, f"an argument cannot be called {bad[0]!r}")
    return Action(
        name, example.description, lambda call, ctx: (), create_model("Arguments", __base__=Options, **fields)
    )
