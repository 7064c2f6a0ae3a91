"""Names that are listed in one part of a document and used in another. A rename changes both."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from coding.errors import Refusal
from coding.specifications import tree
from simulation import api as protocol

Path = tuple[Any, ...]


class Reference(NamedTuple):
    """`*` stands for any step. In `listed` it is the step that `used` has there."""

    listed: Path
    used: Path
    # Whether the name is one of the keys at `used`, and not the value there.
    as_key: bool = False


_SITE = ("call_sites", "*")
_INPUTS = (*_SITE, "signature", "inputs")
REFERENCES = (
    Reference(("roles",), (*_SITE, "role")),
    Reference((*_SITE, "binding", "text"), (*_SITE, "binding", "order", "*", "parts", "*")),
    Reference(_INPUTS, (*_SITE, "binding", "budget", "drop", "*")),
    Reference(_INPUTS, (*_SITE, "example", "inputs"), as_key=True),
    *(Reference(_INPUTS, (*_SITE, "binding", key), as_key=True) for key in ("slots", "history", "truncation")),
)


def renamed(document: dict[str, Any], path: Sequence[Any], new: str) -> dict[str, Any]:
    """A copy in which the key at the path has another name, and keeps its place."""
    *above, old = path
    if tree.node_at(document, path) is None or isinstance(tree.node_at(document, above), list):
        raise tree.Gone
    if tree.node_at(document, [*above, new]) is not None:
        raise Refusal(f"“{new}” is already there.")
    keyed, valued = [tuple(above)], list[Path]()
    for listed, used, as_key in REFERENCES:
        if _fits(listed, above):
            (keyed if as_key else valued).append(
                tuple(above[1] if at == 1 and above[1:] else s for at, s in enumerate(used))
            )
    valued += _about(document, above)

    def copy(value: Any, at: Path) -> Any:
        if isinstance(value, dict):
            here = new not in value and any(_fits(pattern, at) for pattern in keyed)
            return {new if here and key == old else key: copy(part, (*at, key)) for key, part in value.items()}
        if isinstance(value, list):
            return [copy(part, (*at, place)) for place, part in enumerate(value)]
        if above == ["params"] and isinstance(value, str):
            return value.replace(f"${{{old}}}", f"${{{new}}}")
        # A provider names its call site in its options, at whatever depth.
        provided = above == ["call_sites"] and at[0] in ("simulation", "measured") and at[-1] == "call_site"
        return new if value == old and (provided or any(_fits(pattern, at) for pattern in valued)) else value

    return copy(document, ())


def _fits(pattern: Path, path: Sequence[Any]) -> bool:
    return len(pattern) == len(path) and all(step in ("*", other) for step, other in zip(pattern, path, strict=True))


def _about(document: dict[str, Any], section: list[Any]) -> Iterator[Path]:
    """Where decision points and notes name a record of this section. A role and a call site may share a name."""
    scopes = {scope for scope, (key, _) in protocol.RECORDS.items() if [key] == section}
    for key in ("gaps", "notes") if scopes else ():
        for at, entry in enumerate(document[key] if isinstance(document.get(key), list) else ()):
            place = protocol.item_places().get(str(entry.get("item"))) if isinstance(entry, dict) else None
            if place is None or place.item.scope in scopes:
                yield key, at, "record"
