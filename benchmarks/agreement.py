"""Time an interval for ordinal alpha on 30,000 units, against a loop over the `krippendorff` package.

pip install --group benchmarks && python benchmarks/agreement.py
"""

import time

import krippendorff
import numpy as np

from coding.analysis.agreement import Units, agreement
from coding.analysis.bootstrap import DRAWS

UNITS, PAPERS, PEER_DRAWS = 30_000, 600, 1000


def main() -> None:
    rng = np.random.default_rng(0)
    truth = rng.choice(3, (UNITS, 1), p=[0.25, 0.22, 0.53])
    codes = np.where(rng.random((UNITS, 2)) < 0.85, truth, rng.integers(3, size=(UNITS, 2))).astype(np.int8)

    def peer(rows: np.ndarray) -> float:
        return krippendorff.alpha(rows.T, value_domain=[0, 1, 2], level_of_measurement="ordinal")

    start = time.process_time()
    drawn = [peer(codes[rng.integers(UNITS, size=UNITS)]) for _ in range(PEER_DRAWS)]
    theirs = time.process_time() - start
    low, high = np.percentile(drawn, [2.5, 97.5])
    print(f"krippendorff, {PEER_DRAWS:,} draws: {theirs:.3f} s of CPU, {peer(codes):.6f} ({low:.4f} to {high:.4f})")

    scale, paper_at = np.arange(3.0), np.arange(UNITS) % PAPERS
    for name, units in {"units": Units(codes, scale), "papers": Units(codes, scale, paper_at, PAPERS)}.items():
        start = time.process_time()
        figure = agreement(units)
        ours = time.process_time() - start
        low, high = figure["intervals"]["alpha_ordinal"]
        print(
            f"Forkpoint, {DRAWS:,} draws of {name}, every coefficient: {ours:.3f} s of CPU, "
            f"{figure['alpha_ordinal']:.6f} ({low:.4f} to {high:.4f}), {theirs / ours:.0f} times as fast"
        )


if __name__ == "__main__":
    main()
