"""One tiny call, to learn whether an endpoint and its key work."""

import time
from collections.abc import Callable
from contextlib import closing

from simulation.core.errors import Paused
from simulation.llm.backends.scripted import Scripted
from simulation.llm.calls import Fault, Key, Message, ModelCall, Prompt, Reply
from simulation.llm.gateway import Gateway
from simulation.llm.limit import Limit
from simulation.llm.schema import Decoding, Role

QUESTION = "Reply with one word. Options: ready."
LONGEST_WAIT = 30


def try_model(endpoint: str, model: str, limits: Callable[[str, int], Limit] | None = None) -> tuple[Reply, float]:
    """The reply and the seconds that it took. It is tried once, and a failure raises SimulationError with its cause."""
    role = Role(model=model, endpoint=endpoint, decoding=Decoding(max_tokens=16))
    usual = Gateway().endpoint(role)
    impatient = usual.model_copy(update={"retries": 0, "timeout": min(usual.timeout, LONGEST_WAIT)})
    try:
        backend = impatient.connect()
    except Fault as fault:
        raise Paused(f"the endpoint {endpoint}: {fault.detail}") from None
    seconds = 0.0

    # Timed here, so that neither loading the SDK nor waiting for a place counts.
    def timed(call: ModelCall) -> Reply:
        nonlocal seconds
        began = time.monotonic()
        reply = backend.answer(call)
        seconds = time.monotonic() - began
        return reply

    gateway = Gateway(endpoints={endpoint: impatient}, backends={endpoint: Scripted(timed)}, limits=limits)
    with closing(backend), gateway:
        [reply] = gateway.complete([ModelCall(Key("trial"), role, Prompt((Message("user", QUESTION),)))])
    return reply, seconds
