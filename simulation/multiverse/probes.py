"""What the probes of an arm found."""

from math import hypot
from typing import Any

from simulation.multiverse.statistics import wilson
from simulation.plugins.naming_game.probes import PAIRS, Weights


def summarise_probes(weights: Weights, counted: bool) -> dict[str, Any]:
    """P(M) is among valid replies, and the share that is not valid is given beside it."""
    states: dict[str, dict[str, Any]] = {}
    for state, (q, m, invalid) in weights.items():
        states[state] = {
            "state": state,
            "replies": round(q + m + invalid) if counted else None,
            "p_m": m / (q + m) if q + m else None,
            "interval": wilson(round(m), round(q + m)) if counted and q + m else None,
            "invalid": invalid / (q + m + invalid),
        }
    pairs = [{"state": one, "mirror": other} | _asymmetry(states[one], states[other]) for one, other in PAIRS]
    return {
        "states": list(states.values()),
        "pairs": pairs,
        "empty_memory": next(iter(states.values()))["p_m"],
        "asymmetry": pairs[-1]["difference"],
        "invalid": sum(state["invalid"] for state in states.values()) / len(states),
    }


def _asymmetry(state: dict[str, Any], mirror: dict[str, Any]) -> dict[str, Any]:
    """P(M | state) - P(Q | mirror), with Newcombe's interval for independent shares."""
    if state["p_m"] is None or mirror["p_m"] is None:
        return {"difference": None, "interval": None}
    difference, interval = state["p_m"] - (1 - mirror["p_m"]), None
    if state["interval"]:
        below, above = (hypot(*(each["interval"][end] - each["p_m"] for each in (state, mirror))) for end in (0, 1))
        interval = [difference - below, difference + above]
    return {"difference": difference, "interval": interval}
