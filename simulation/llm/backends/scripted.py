"""A model that is a Python function, for tests, benchmarks and demonstrations. It needs no key and no network."""

import time
from collections.abc import Callable, Mapping
from random import Random

from simulation.core.errors import described, unknown
from simulation.core.installed import installed
from simulation.core.loading import imported
from simulation.llm.backends import demo
from simulation.llm.calls import Backend, Fault, ModelCall, Reply
from simulation.llm.rendering import characters

Script = Callable[[ModelCall], str | Mapping[str, float] | Reply]


class Scripted(Backend):
    """The script returns a reply's text, a whole Reply, or each possible text with its probability.

    Probabilities stand for the model after decoding. They are sampled with the call's own seed, or handed over whole
    to a call that asks for them. The script may raise Fault.
    """

    def __init__(self, script: Script, latency: float = 0) -> None:
        self.script, self.latency = script, latency

    def answer(self, call: ModelCall) -> Reply:
        if self.latency:
            time.sleep(self.latency)
        said = self.script(call)
        if isinstance(said, Reply):
            return said
        weights = {said: 1.0} if isinstance(said, str) else said
        reply = Reply(model=call.role.model, fingerprint="scripted", input_tokens=characters(call.prompt) // 4 + 1)
        if call.probabilities:
            total = sum(weights.values())
            reply.probabilities = {text: weight / total for text, weight in weights.items()}
        else:
            [reply.text] = Random(call.id).choices(list(weights), list(weights.values()))
        reply.output_tokens = min(len(reply.text) // 4 + 1, call.role.decoding.max_tokens)
        return reply


def scripted_models() -> tuple[str, ...]:
    return (demo.NAME, *installed("models"))


def by_name(call: ModelCall) -> str | Mapping[str, float] | Reply:
    """The script of the `scripted` endpoint: the demonstration, or the `answer(call)` of an installed file."""
    name = call.role.model
    if name == demo.NAME:
        return demo.answer(call)
    if name not in (files := installed("models")):
        raise Fault("refused", "refused_request", unknown("scripted model", name, scripted_models()))
    try:
        return imported(files[name]).answer(call)
    except Fault:
        raise
    except Exception as error:
        raise Fault("blocked", "script_failed", f"the script of {name} failed: {described(error)}") from error
