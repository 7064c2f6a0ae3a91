"""Which control suits each part of a document, read from its JSON Schema."""

from functools import cache
from typing import Any

from coding.specifications import tree
from simulation import api as protocol

# `kind` is text, number, choice (with `options`), record (with `fields`), map or list (with `of`), or any.
Shape = dict[str, Any]
Schema = dict[str, Any]

_ANY: Shape = {"kind": "any"}
# Any field may be left empty or given as a parameter, and the controls know that.
_UNDERSTOOD = ({"type": "null"}, {"$ref": "#/$defs/Parameter"})
_LABELS = {"top_p": "Top-p", "top_k": "Top-k", "n": "Agents", "csv": "CSV", "params": "Parameters"}
# For the fields whose names do not say enough.
_HINTS = {
    "Decoding.extra": "Further sampling parameters, under the endpoint's own names.",
    "Signature.inputs": "Each input's name, and what it holds.",
    "Binding.text": "Named templates. They can use {{ options }}, and each input as {{ its_name }}.",
    "Serialisation.fields": "Those to show, in order, each with its heading. With none, all are shown.",
    "Serialisation.line": "A template for one entry of lines or bullets.",
    "Serialisation.sentence": "A template for one entry of a narrative.",
    "Serialisation.number": "The name of a field to add, which counts the entries from 1.",
    "Serialisation.empty": "Shown when there are no entries.",
    "TokenBudget.drop": "Inputs that lose their oldest entries until the prompt fits.",
    "ActionEncoding.offer": "With none, all of the agent's actions.",
    "ActionEncoding.labels": "Other names to show the options under.",
    "ActionEncoding.option": "A template for each option, given label, description and parameters.",
    "Validity.truncated": "What becomes of a reply that was cut off at the token limit.",
    "Retries.feedback": "A template that follows the bad reply. With none, the same prompt is sampled again.",
}


def label(key: str) -> str:
    return _LABELS.get(key) or key.replace("_", " ").capitalize()


@cache
def document_shape() -> Shape:
    schema = protocol.specification_schema()
    # The published schema has no defaults, so that no editor writes them in as the author's.
    kernel: Schema = {}
    for _, model in protocol.RECORDS.values():
        own = model.model_json_schema()
        kernel |= own["$defs"] | {model.__name__: own}

    def shape(part: Schema | bool, name: str = "") -> Shape:
        if isinstance(part, bool):
            return _ANY
        kinds = [each for each in part.get("anyOf", [part]) if each not in _UNDERSTOOD]
        # A word that may stand for a structure or a number, such as `none`, needs no control of its own.
        kinds = [each for each in kinds if "const" not in each] or kinds
        if len(kinds) != 1:
            return _ANY
        match kinds[0]:
            case {"$ref": reference}:
                name = reference.rpartition("/")[2]
                return shape(schema["$defs"][name], name)
            case {"properties": properties} as record:
                known = kernel.get(name, {}).get("properties", {})
                fields = [_field(name, key, shape(each), known.get(key, {})) for key, each in properties.items()]
                return {"kind": "record", "fields": fields, "help": record.get("description", "").replace("`", "")}
            case {"type": "object"} as mapping:
                return {"kind": "map", "of": shape(mapping.get("additionalProperties", True))}
            case {"type": "array"} as entries:
                return {"kind": "list", "of": shape(entries.get("items", True))}
            case {"enum": options}:
                return {"kind": "choice", "options": tree.encode(options)}
            case {"type": "boolean"}:
                return {"kind": "choice", "options": tree.encode([True, False])}
            case {"type": "integer" | "number"}:
                words = [str(each["const"]) for each in part.get("anyOf", ()) if "const" in each]
                return {"kind": "number", "help": f"A number, or “{words[0]}”." if words else ""}
            case {"type": "string"}:
                return {"kind": "text"}
        return _ANY

    return shape(schema)


def _field(record: str, key: str, shape: Shape, in_kernel: Schema) -> dict[str, Any]:
    if isinstance(default := in_kernel.get("default"), str | int | float):
        shape = shape | {"default": tree.encode(default)}
    if hint := _HINTS.get(f"{record}.{key}"):
        shape = shape | {"help": hint}
    return {"key": key, "label": label(key), "shape": shape}


def shape_at(shape: Shape, *keys: str) -> Shape:
    for key in keys:
        shape = shape["of"] if "of" in shape else next(each["shape"] for each in shape["fields"] if each["key"] == key)
    return shape
