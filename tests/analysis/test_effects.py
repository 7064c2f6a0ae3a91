import numpy as np
import pytest

from coding.analysis.effects import Comparison, Effect, Measured, in_headline_order, measure
from simulation.multiverse.estimates import Sample, estimate
from simulation.multiverse.factorial import effects as factorial_effects
from simulation.multiverse.power import detectable

ABOUT = {"name": "", "paper": "", "item": "", "axis": "a", "choice": ""}
PLAIN = {"design": "one_at_a_time", "models": [], "decided_by": [], "misreading": False, "never_happened": ""}
PLAIN |= {"failed_runs": 0, "unfinished_runs": 0, "averaged_over": [], "interactions": []}
COMPARED = {"level": "b", "baseline": "a", "model": "", "difference": 1, "low": 0, "high": 2, "detectable": 2}


def effect(*ps, name="1", seeds=20, state="completed", synthetic=False):
    """With an outcome for each corrected p."""
    comparisons = [
        Comparison(outcome=f"outcome {at}", primary=at == 0, p_holm=p, seeds=seeds, spread=1, **COMPARED)
        for at, p in enumerate(ps)
    ]
    measured = Measured(synthetic=synthetic, comparisons=comparisons, **PLAIN)
    return Effect(experiment=name, state=state, measured=measured, **ABOUT)


@pytest.mark.parametrize(
    ("ps", "verdict", "outcome"),
    [
        ((0.04, 0.0001, 0.9), "moved", "outcome 0"),
        ((0.3, 0.9, 0.01), "moved", "outcome 2"),
        ((0.3, 0.9, 0.03), "no_difference", "outcome 0"),
    ],
)
def test_a_later_outcome_must_allow_for_their_number(ps, verdict, outcome):
    assert (effect(*ps).verdict, effect(*ps).headline.outcome) == (verdict, outcome)


def test_the_headline_order():
    ordered = [
        effect(0.9, name="most seeds", seeds=50),
        effect(0.9, name="later"),
        effect(0.001, name="earlier"),
        effect(0.001, name="paused", seeds=500, state="paused"),
        effect(0.001, name="scripted", seeds=500, synthetic=True),
    ]
    assert in_headline_order([ordered[at] for at in (0, 2, 4, 1, 3)]) == ordered


def factorial(generator, share, baseline, shift, seeds=20):
    """The first axis's comparison in a 2 x 2 design where that axis alone shifts the outcome."""
    factors = {"a": ["0", "1"], "b": ["0", "1"]}
    levels = [{"a": a, "b": b} for a in "01" for b in "01"]
    means = np.array([[baseline + shift * int(each["a"])] for each in levels])
    values = generator.random((4, seeds)) < means if share else generator.normal(means, 1, (4, seeds))
    samples = [Sample(row.astype(float), share) for row in values]
    arms = [
        {"name": str(each), "baseline": "", "levels": each, "models": [], "decided_by": "rules"}
        | {"runs": {"failed": 0, "unfinished": 0}, "outcomes": {"y": estimate(sample)}}
        for each, sample in zip(levels, samples, strict=True)
    ]
    outcome = {
        "name": "y",
        "kind": "share" if share else "mean",
        "effects": factorial_effects(factors, levels, samples),
    }
    outcome["detectable"] = {"after_correction": detectable(samples[0], 0.05 / 3, 0) if not shift else None}
    axis = {"name": "a", "levels": factors["a"], "determinability": "open"}
    summary = {"design": "factorial", "factors": factors, "axes": [axis], "arms": arms, "outcomes": [outcome]}
    return measure(summary)["a"].comparisons[0]


@pytest.mark.parametrize(("share", "baseline"), [(False, 0), (True, 0.3), (True, 0.02)])
def test_a_main_effect_of_the_detectable_size_is_found_four_times_in_five(share, baseline):
    generator = np.random.default_rng(1)
    promised = float(np.median([factorial(generator, share, baseline, 0).detectable for _ in range(41)]))
    found = np.mean([factorial(generator, share, baseline, promised).p_holm < 0.05 for _ in range(150)])
    assert 0.72 < found < 0.98
