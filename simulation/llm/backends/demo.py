"""`scripted-demo`: a synthetic stand-in for a model. It sees only the prompt, and its sensitivities are planted.

It finds the options and the form of answer in the prompt's words, so it knows scenarios worded like the shipped ones.
"""

import json
import re
from collections.abc import Sequence
from math import exp
from typing import Any

from simulation.llm.calls import ModelCall

NAME = "scripted-demo"
UNPARSED = 0.01
# In the naming game: the log odds added to the name that comes first in the alphabet.
LEAN, OLDEST_FIRST, FIRST_PERSON = -0.15, 0.25, 0.8
# In the dilemma: the chance of cooperating after the other has defected, with a persona in prose and otherwise.
FORGIVING, UNFORGIVING = 0.5, 0.1

_LISTED = re.compile(r"(?:one of(?: these \w+)?:|choose from:|options:|\bdo you(?= \w+ or \w+\?)) ([^.?\n]+)", re.I)
_ACTION = re.compile(r"^- (\w+): (?:.*Give (\w+)\.$)?", re.M)
_KEY = re.compile(r'(?:key|holding) "(\w+)"|JSON[^{\n]{0,40}\{"(\w+)"')
_ACTING = {"post": 3, "like": 4, "follow": 2, "unfollow": 0.3}

Choice = tuple[str, dict[str, Any], float]


def answer(call: ModelCall) -> dict[str, float]:
    """Each reply that it might give, and how likely that is."""
    text = "\n".join(text for role, text in call.prompt.messages if role != "assistant")
    choices = _choices(text)
    if not choices or call.prompt.tools:
        return {"I cannot tell what to choose from.": 1.0}
    total = sum(weight for _, _, weight in choices)
    replies = {"\nI am not sure.": UNPARSED}
    for label, arguments, weight in choices:
        replies[_worded(label, arguments, text, call.prompt.prefill)] = (1 - UNPARSED) * weight / total
    return replies


def _choices(text: str) -> list[Choice]:
    if "Take one of these actions" in text:
        return _acting(*text.split("Take one of these actions", 1))
    if not (listed := _LISTED.search(text)):
        return []
    # Sorted, so that the order in which they are shown changes nothing.
    options = sorted({option.strip() for option in re.split(r",| or ", listed[1])} - {""})
    rest = text[: listed.start()] + text[listed.end() :]
    if options == ["cooperate", "defect"]:
        weights = _dilemma(rest)
    else:
        weights = _naming(options, rest) if options and "names" in listed[0] else [1.0] * len(options)
    return [(option, {}, weight) for option, weight in zip(options, weights, strict=True)]


def _naming(names: Sequence[str], text: str) -> list[float]:
    """Mostly the name heard most often. Every memory format gives a round's number, the own name and the partner's."""
    memory = text.partition("Recent rounds:")[2].partition("Score:")[0].replace("Player 1", "")
    heard = re.findall(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)", memory)[1::2]
    oldest_first = len(heard) > 1 and re.findall(r"\d+", memory)[:1] == ["1"]
    weights = [(heard.count(name) + 0.3) ** 3 for name in names]
    weights[0] *= exp(LEAN + OLDEST_FIRST * oldest_first + FIRST_PERSON * ("Player 1" not in text))
    return weights


def _dilemma(text: str) -> list[float]:
    rounds = re.findall(r"Round (\d{1,9}): you chose \w+, the other chose (\w+)", text)
    _, last = max(((int(number), move) for number, move in rounds), default=(0, "cooperate"))
    chance = 0.95 if last == "cooperate" else FORGIVING if "Your occupation is" in text else UNFORGIVING
    return [chance, 1 - chance]


def _acting(seen: str, asked: str) -> list[Choice]:
    """Posts its stance, likes the first post of its feed, follows a stranger and unfollows its feed's last author."""
    feed, _, others = seen.partition("Posts by others")
    side = "against" if re.search(r"stance on the plan is -", seen) else "for"
    targets: dict[str, list[Any]] = {
        "post": [f"I am {side} the plan. (Synthetic text.)"],
        "like": _numbers("post_id", seen)[:1],
        "follow": _numbers("agent_id", others)[:1],
        "unfollow": _numbers("agent_id", feed)[-1:],
    }
    return [
        (action, {needs: targets[action][0]} if needs else {}, _ACTING.get(action, 1))
        for action, needs in sorted(set(_ACTION.findall(asked)))
        if not needs or targets.get(action)
    ]


def _numbers(field: str, text: str) -> list[int]:
    return [int(number) for number in re.findall(rf'{field}"?: (\d{{1,9}})', text)]


def _worded(label: str, arguments: dict[str, Any], text: str, prefill: str) -> str:
    if prefill or not (key := _KEY.search(text)):
        return label + '"}' * prefill.endswith('"')
    reason = {"reason": "A script chose it."} if '"reason"' in text else {}
    reply = json.dumps({key[1] or key[2]: label} | arguments | reason, ensure_ascii=False)
    return f"I weigh what I have seen so far. {reply}" if "step by step" in text else reply
