"""An item's structure in words. Only what is written is said: a key that was left out is passed over."""

import json
from collections.abc import Iterable, Iterator, Mapping
from pathlib import PurePath
from typing import Any

from simulation.llm.site import MOST_ATTEMPTS
from simulation.protocol.drafts import NONE
from simulation.protocol.pages import Code, Line, Verbatim

Said = Iterator[Line | Verbatim]
# For each key, a phrase with `{}` for its value, or a phrase for each of its values.
Phrases = Mapping[str, str | Mapping[Any, str]]

_NONE = {
    "DS-1": "The call reads no state.",
    "DB-2": "No input has a format of its own.",
    "DB-4": "Nothing is selected: any list is shown whole, oldest first.",
    "DB-5": "No text is cut.",
    "DB-6": "There is no limit, and nothing is dropped.",
}
_PHRASES: dict[str, Phrases] = {
    "CR4": {
        "temperature": "temperature {}",
        "top_p": "top-p {}",
        "top_k": "top-k {}",
        "max_tokens": "at most {} tokens a reply",
        "stop": "stops at {}",
        "extra": "also {}",
    },
    "DB-2": {
        "format": {
            "lines": "plain lines",
            "bullets": "a bulleted list",
            "narrative": "a narrative",
            "table": "a Markdown table",
            "json": "JSON",
        },
        "number": "entries numbered from 1, oldest first, as {}",
        "fields": "fields and their headings {}",
        "empty": "when empty {}",
    },
    "DB-4": {
        "policy": {"last": "the last entries", "first": "the first entries", "all": "every entry"},
        "count": "at most {}",
        "order": {"oldest_first": "oldest first", "newest_first": "newest first"},
    },
    "DB-5": {
        "characters": "each text is cut to {} characters",
        "keep": {"start": "its start is kept", "end": "its end is kept"},
        "marker": "the cut is marked {}",
    },
    "DB-6": {
        "tokens": "at most {} tokens",
        "characters_per_token": "reckoned at {} characters each",
        "drop": "the oldest entries are dropped from {}, in that order",
    },
    "DB-7": {
        "offer": "offers the action {}",
        "labels": "relabelled {}",
        "option": "each option is written {}",
        "separator": "joined by {}",
        "shuffle": {True: "shuffled for each call", False: "in a fixed order"},
    },
    "DR-1": {
        "kind": {
            "json": "a JSON object in the reply",
            "pattern": "a regular expression",
            "tool_call": "the name and arguments of a tool call",
        },
        "key": "the answer is its key {}",
        "pick": {"first": "the first that is found counts", "last": "the last that is found counts"},
    },
    "DR-2": {
        "ignore_case": {True: "letter case is ignored", False: "letter case must match"},
        "truncated": {
            "reject": "a reply that was cut off is refused",
            "parse": "a reply that was cut off is still read",
        },
    },
    "DR-4": {
        "action": {
            "fallback": "the agent takes its fallback action",
            "uniform": "an option is drawn uniformly at random",
            "option": "a fixed option is taken",
            "stop": "the run stops, as failed",
        },
        "option": "that option is {}",
    },
}


def statement(key: str, value: Any, holder: Mapping[str, Any], on_kernel: bool) -> Said:
    """`on_kernel` adds what this kernel does around a declaration, which a system built elsewhere may not."""
    if value == NONE:
        yield (_NONE.get(key, "None."),)
    elif isinstance(value, str):
        yield (Code(value),) if key in ("CR1", "CR3") else (value[:1].upper() + value[1:],)
    elif key == "DG2":
        yield ("Agents are selected by the policy ", *component(value), ".")
    elif key == "DS-1":
        yield from ((Code(name), f": {held}" if held else "") for name, held in value.items())
    elif key == "DB-1":
        yield from (Verbatim(name, text) for name, text in value.items())
        if constants := holder["binding"].get("constants"):
            yield ("Constants: ", *pairs(constants), ".")
    elif key == "DB-3":
        for turn in filter(None, value):
            parts = _listed(map(Code, turn.get("parts") or ()))
            joint = (", joined by ", _code(turn["separator"])) if "separator" in turn and len(parts) > 1 else ()
            yield (f"{turn.get('role', 'a').capitalize()} message: ", *parts, *joint, ".")
    elif key in ("DB-2", "DB-4", "DB-5"):
        for name, rule in value.items():
            yield from _for_an_input(key, name, rule or {})
    elif key == "DR-3":
        yield from _retries(value, on_kernel)
    else:
        yield from _rule(key, value, on_kernel)


def _rule(key: str, value: dict[str, Any], on_kernel: bool) -> Said:
    idle = {"DR-1": "key" * (value.get("kind", "json") != "json"), "DR-4": "option" * (value.get("action") != "option")}
    said = _phrased(_PHRASES[key], {name: part for name, part in value.items() if name != idle.get(key)})
    before = "An answer must name an option on offer, with valid arguments. " * (on_kernel and key == "DR-2")
    after = " No other setting is sent, so the endpoint's defaults apply." * (on_kernel and key == "CR4")
    if said:
        yield (before + said[0][:1].upper() + said[0][1:], *said[1:], f".{after}")
    if key == "DR-1" and value.get("pattern") and value.get("kind", "pattern") == "pattern":
        yield Verbatim("", value["pattern"])


def _for_an_input(key: str, name: str, rule: dict[str, Any]) -> Said:
    rule = {part: given for part, given in rule.items() if (part, rule.get("policy")) != ("count", "all")}
    shape = rule.get("format")
    used = {"line": shape in (None, "lines", "bullets"), "sentence": shape in (None, "narrative")}
    templates = [rule[part] for part in used if used[part] and rule.get(part)]
    if templates:
        # A template names the fields that it shows.
        rule.pop("fields", None)
    if said := _phrased(_PHRASES[key], rule):
        yield (Code(name), ": ", *said, ".")
    yield from (Verbatim(f"each entry of {name}", template) for template in templates)


def _retries(value: dict[str, Any], on_kernel: bool) -> Said:
    count, feedback = value.get("count"), value.get("feedback")
    if count == 0:
        yield ("A reply that cannot be used is not asked for again.",)
        return
    if count == "unlimited":
        limit = "until one can" + f", and the run fails after {MOST_ATTEMPTS} attempts" * on_kernel
    else:
        limit = "" if count is None else "once" if count == 1 else f"up to {count} times"
    how = " The model is shown its last reply, and then this." if feedback else " The prompt is the same." * on_kernel
    yield (f"A reply that cannot be used is asked for again{' ' * bool(limit)}{limit}.{how}",)
    if feedback:
        yield Verbatim("", feedback)


def _phrased(phrases: Phrases, value: Mapping[str, Any]) -> Line:
    spans: list[str] = []
    for key, phrase in phrases.items():
        if (given := value.get(key)) is None or given in ([], {}):
            continue
        spans += ["; "] * bool(spans)
        if isinstance(phrase, str):
            before, after = phrase.split("{}")
            shown = pairs(given) if isinstance(given, dict) else _listed(map(_code, _many(given)))
            spans += [before, *((str(given),) if isinstance(given, int | float) else shown), after]
        else:
            spans.append(phrase.get(given, f"{key} {given}"))
    return tuple(spans)


def _many(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _code(value: Any) -> Code:
    """Text as it is, or in quotes where its spaces would not show."""
    plain = isinstance(value, str) and value and value == " ".join(value.split())
    return Code(value if plain else json.dumps(value, ensure_ascii=False, default=str))


def _listed(spans: Iterable[str]) -> Line:
    return tuple(each for span in spans for each in (", ", span))[1:]


def pairs(values: Mapping[str, Any]) -> Line:
    return _listed(Code(f"{key}={_code(value)}") for key, value in values.items() if value is not None)


def component(spec: Mapping[str, Any]) -> Line:
    kind, name = spec.get("kind") or "?", spec.get("name")
    settings = pairs((spec.get("options") or {}) | {key: spec.get(key) for key in ("where", "mode", "every")})
    named = (Code(name), " (", Code(kind), ")") if name and name != kind else (Code(kind),)
    return (*named, *((" with ", *settings) if settings else ()))


def part_of_simulation(key: str, value: Any) -> Said:
    """One key of `simulation`, for the element of ODD that it belongs to."""
    if key == "population":
        if value.get("n") or value.get("csv"):
            source = (", read from ", Code(PurePath(value["csv"]).name)) if value.get("csv") else ()
            yield (f"Agents: {value.get('n') or 'one for each row'}", *source, ".")
        yield from ((Code(name), ": ", *pairs(drawn), ".") for name, drawn in (value.get("columns") or {}).items())
    elif key == "plugins":
        yield ("Plugin files: ", *_listed(Code(PurePath(name).name) for name in value), ".")
    elif key == "steps":
        for number, step in enumerate(value, 1):
            for kind, settings in step.items():
                shown = pairs(settings) if isinstance(settings, dict) else (_code(settings),)
                yield from [(f"Step {number}: {kind}, ", *shown, ".")] * (settings is not None)
    else:
        yield from ((f"{key.removesuffix('s').capitalize()} ", *component(each), ".") for each in _many(value))
