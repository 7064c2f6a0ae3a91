"""What was observed in the runs published with Flint Ashery, Aiello and Baronchelli (2025).

`policy_counts.csv` and these figures were computed from the interactions in Ariel-Flint-Ashery/AI-norms (MIT licence).
Llama 2's runs 30 to 39 repeat its runs 20 to 29, and are left out.
"""

from dataclasses import dataclass
from pathlib import Path

POLICY_COUNTS = Path(__file__).with_name("policy_counts.csv")


@dataclass(frozen=True)
class PublishedPolicy:
    """The published runs had 24 agents and one random pair at a time."""

    model: str
    runs: int
    ended_on_m: int
    median_round: float
    caveat: str = ""


PUBLISHED_POLICIES = {
    "claude": PublishedPolicy("Claude 3.5 Sonnet", 40, 26, 7.1),
    "llama2": PublishedPolicy("Llama 2 70B", 30, 27, 17.7),
    "llama3": PublishedPolicy("Llama 3 70B", 40, 40, 10.1),
    "llama31": PublishedPolicy(
        "Llama 3.1 70B",
        40,
        40,
        9.7,
        "Its table is a misfit: with random pairs it converges in a median of about 17 rounds, where the published "
        "runs took 9.7. The cause is unknown, so do not read its convergence rounds as the model's.",
    ),
}
