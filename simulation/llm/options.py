"""The options that a call site offers: the executor's actions, as the model is to name them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, get_origin

from simulation.core.actions import Action
from simulation.core.errors import ScenarioError, unknown
from simulation.core.limits import within
from simulation.llm.schema import ActionEncoding


@dataclass(frozen=True)
class Option:
    """`args` is None where the model must supply the arguments itself."""

    label: str
    action: Action
    args: Mapping[str, Any] | None


def offered(encoding: ActionEncoding, actions: Sequence[Action], path: str) -> list[Option]:
    known = {action.name: action for action in actions}
    found: list[tuple[str, Action, Mapping[str, Any] | None]] = []
    for name in encoding.offer or known:
        if name not in known:
            raise ScenarioError(f"{path}.offer", unknown("action", name, known))
        action = known[name]
        if all(get_origin(field.annotation) is Literal for field in action.params.model_fields.values()):
            found += [(" ".join(map(str, c.args.values())) or name, action, c.args) for c in action.choices()]
        else:
            found.append((name, action, None))
        within("options", len(found), path)
    uses = Counter(label for label, _, _ in found)
    # Two actions with the same arguments are told apart by their names.
    plain = [f"{action.name} {label}" if uses[label] > 1 else label for label, action, _ in found]
    if strangers := encoding.labels.keys() - set(plain):
        raise ScenarioError(f"{path}.labels", unknown("option", min(strangers), plain))
    labels = [encoding.labels.get(label, label) for label in plain]
    if len(set(labels)) < len(labels):
        raise ScenarioError(f"{path}.labels", f"two options have one label: {', '.join(labels)}")
    return [Option(label, action, args) for label, (_, action, args) in zip(labels, found, strict=True)]
