"""An effect in words, the same on every page and in the API."""

from collections.abc import Sequence
from typing import Any

from coding.analysis.effects import ALPHA, VERDICTS, Comparison, Effect, Measured, evidence
from simulation.api import figure, span

TONES = {"moved": "bad", "no_difference": "info", "inconclusive": "warn", "running": "warn", "unfinished": "warn"}
SYNTHETIC = "The model is synthetic, so this says nothing about how a real model would behave."
MISREADING = "The paper does state this choice, so this tests a misreading and not another valid reconstruction."


def verdict_of(effects: Sequence[Effect], synthetic_papers: bool) -> str:
    """Of a decision point, from its effects in headline order."""
    counted = evidence(effects, synthetic_papers)
    return counted[0].verdict if counted else "synthetic_only" if effects else "untested"


def finding(effects: Sequence[Effect], synthetic_papers: bool) -> dict[str, Any]:
    """All that is shown of a decision point's effects, which are in headline order."""
    verdict, counted = verdict_of(effects, synthetic_papers), evidence(effects, synthetic_papers)
    alike = [each.verdict for each in counted if each.synthetic == counted[0].synthetic]
    return {
        "verdict": verdict,
        "label": VERDICTS[verdict],
        "tone": TONES.get(verdict, ""),
        "synthetic": bool(counted) and counted[0].synthetic,
        "experiments_disagree": {"moved", "no_difference"} <= set(alike),
        "effects": [described(each) for each in effects],
    }


def described(effect: Effect) -> dict[str, Any]:
    measured = effect.measured
    words = {"label": VERDICTS[effect.verdict], "sentence": _sentence(effect), "basis": "", "notes": []}
    if measured:
        words |= {"basis": _basis(measured, effect.headline), "notes": _notes(effect, measured)}
    return effect.model_dump(exclude={"choice"}) | words


def p_value(p: float) -> str:
    return "< 0.001" if p < 0.001 else f"= {p:.3f}"


def _sentence(effect: Effect) -> str:
    measured, found = effect.measured, effect.headline
    if effect.verdict == "running":
        return "Its result will appear here when the experiment ends."
    if effect.verdict == "unfinished" or not measured:
        to_do = measured.unfinished_runs if measured else 0
        left = f" with {to_do:,} of these runs still to do" * bool(to_do)
        ended = effect.state if effect.state == "failed" else f"was {effect.state}"
        return f"The experiment {ended}{left}, so it gives no verdict."
    if measured.never_happened:
        event = measured.never_happened.replace("_", " ")
        return f"No run had any {event}, so the choice never came into play. That does not show that it is harmless."
    if not found:
        return "Fewer than two seeds completed in both arms, so nothing could be compared."
    levels = f"with “{found.level}” against “{found.baseline}”{f' for {found.model}' if found.model else ''}"
    # An interval of no width would read as certainty.
    if not (found.low or found.high):
        result = f"{found.outcome} does not differ in any seed {levels}."
    else:
        tested = f"95% interval {span((found.low, found.high))}; corrected p {p_value(found.p_holm)}"
        result = f"{found.outcome} differs by {figure(found.difference, '+')} {levels} ({tested})."
    if effect.verdict == "moved":
        return result
    if found.detectable is None:
        return f"{result} So few seeds could not reliably have found a difference of any size."
    if not found.detectable:
        return f"{result} Every run gave the same value."
    return f"{result} It could have found a difference of {figure(found.detectable)}, but may miss a smaller one."


def _basis(measured: Measured, found: Comparison | None) -> str:
    parts = [f"{found.seeds:,} seeds"] if found else []
    parts += [*measured.models, *measured.decided_by]
    if found and measured.averaged_over:
        parts.append(f"main effect, averaged over {', '.join(measured.averaged_over)}")
    return " · ".join(parts)


def _notes(effect: Effect, measured: Measured) -> list[str]:
    notes = [SYNTHETIC] * measured.synthetic + [MISREADING] * measured.misreading
    if not (found := effect.headline):
        return notes
    if effect.verdict == "moved" and not found.primary:
        notes.append(f"This is not the plan's first outcome. It holds when corrected for all {effect.outcomes}.")
    passing = dict.fromkeys(each.outcome for each in measured.comparisons if each.p_holm < ALPHA)
    if passing and effect.verdict != "moved":
        notes.append(f"{', '.join(passing)} differed, but not once corrected for having {effect.outcomes} outcomes.")
    notes += [
        f"Its effect on {each.outcome} depends on {each.axis} (interaction, corrected p {p_value(each.p_holm)})."
        for each in measured.interactions
    ]
    if failed := measured.failed_runs:
        notes.append(f"{failed:,} run{'s' * (failed > 1)} failed, and those seeds are left out.")
    return notes
