"""A document as the form holds it.

Plain JSON would not survive a browser, which reorders keys that look like numbers and makes 1 of 1.0. So a node is
text, a list, `{"entries": [[key, node], ...]}` for a mapping, or `{"literal": "1.0"}` for a number, true, false or
null. None stands for a part that is left out.
"""

import json
from collections.abc import Sequence
from typing import Any

from coding.errors import Refusal

Node = Any
MAX_DEPTH = 30


class Gone(Refusal):
    def __init__(self) -> None:
        super().__init__("The part that this belongs to was removed or renamed elsewhere.")


def encode(value: Any) -> Node:
    if isinstance(value, dict):
        return {"entries": [[encode(key), encode(inner)] for key, inner in value.items()]}
    if isinstance(value, list | tuple):
        return [encode(inner) for inner in value]
    return value if isinstance(value, str) else {"literal": json.dumps(value)}


def decode(node: Node, depth: int = 0) -> Any:
    if depth > MAX_DEPTH:
        raise Refusal(f"A specification cannot be nested more than {MAX_DEPTH} levels deep.")
    match node:
        case str():
            return node
        case list():
            return [decode(inner, depth + 1) for inner in node]
        case {"entries": list(entries)} if all(isinstance(entry, list) and len(entry) == 2 for entry in entries):
            return {_scalar(key): decode(inner, depth + 1) for key, inner in entries}
    return _scalar(node)


def _scalar(node: Node) -> Any:
    match node:
        case str():
            return node
        case {"literal": str(text)} if text[:1] not in '[{" \t\r\n':
            try:
                return json.loads(text)
            except ValueError:
                pass
    raise Refusal("A value is text, a list, entries of key and value, or a literal number, true, false or null.")


def steps(path: Sequence[Node]) -> list[Any]:
    """A path's keys, and its places in lists."""
    return [step if type(step) is int else _scalar(step) for step in path]


def _holds(value: Any, step: Any) -> bool:
    if isinstance(value, list):
        return type(step) is int and 0 <= step < len(value)
    return isinstance(value, dict) and step in value


def node_at(value: Any, path: Sequence[Any]) -> Node:
    for step in path:
        if not _holds(value, step):
            return None
        value = value[step]
    return encode(value)


def put(value: Any, path: Sequence[Any], node: Node, anchor: int) -> Any:
    """A copy with the node at the path, or with None without that part.

    The first `anchor` steps must exist. The mappings beyond them come with their first key and go with their last.
    """
    step, *rest = path
    if not _holds(value, step) and (anchor > 0 or isinstance(value, list)):
        raise Gone
    copy: Any = value.copy() if isinstance(value, dict | list) else {}
    inner = put(copy[step] if _holds(copy, step) else None, rest, node, anchor - 1) if rest else None
    if rest and (inner or anchor > 0):
        copy[step] = inner
    elif not rest and node is not None:
        copy[step] = decode(node, len(path))
    elif _holds(copy, step):
        del copy[step]
    return copy
