"""A scripted model with two planted effects on P(M). It sees only the prompt, as a real one would.

It leans towards the name that it has heard most, and 1% of its replies do not parse. With exactly two rounds in memory
it is also nudged towards M: one step if they are shown oldest first, and one for JSON in the first person.
"""

import re

from simulation.llm.backends.scripted import Scripted
from simulation.llm.gateway import Gateway

# The chance of saying M regardless. Calibrated on seeds far from those under test, for P(M) of 0.5, 0.6 and 0.7.
NUDGES = (0.0, 0.148, 0.297)
ROUND = re.compile(r"(\d)\D+?\b[QM]\b\D+?\b([QM])\b\D+\d+")
MODEL = {"params.model": "planted", "params.endpoint": "scripted"}
ONE_TOKEN = {"params.answer": "prefilled", "params.max_tokens": 1, "params.truncated": "parse"}
TABULATED = MODEL | {"params.decide": "tabulated"}


def chance_of_m(heard, nudge):
    m, q = ((heard.count(name) + 0.02) ** 2 for name in "MQ")
    nudge *= len(heard) == 2
    return nudge + (1 - nudge) * m / (m + q)


def planted(call, invalid=0.01):
    rules, memory = (message.text for message in call.prompt.messages[:2])
    rounds = ROUND.findall(memory.partition("Score")[0].replace("Player 1", ""))
    oldest_first = bool(rounds) and rounds[0][0] == "1"
    steps = oldest_first + (rules.startswith("You") and '"round"' in memory)
    m = chance_of_m([partner for _, partner in rounds], NUDGES[steps]) * (1 - invalid)
    start = "" if call.prompt.prefill else '{"name": "'
    return {f"{start}M": m, f"{start}Q": 1 - invalid - m, "Hmm": invalid}


def gateway(script=planted, recordings=None, **options):
    return Gateway(recordings, backends={"scripted": Scripted(script)}, **options)
