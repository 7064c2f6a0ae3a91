"""Interactions a second in a stacked sweep of the naming game, from scenario to outcomes, on one core.

python benchmarks/naming_game.py [SEEDS]
"""

import sys
import time

from simulation.api import PUBLISHED_POLICIES, example, run_sweep


def main(seeds: int) -> None:
    print(f"{'policy':8} {'pairing':17} {'interactions':>12} {'CPU s':>6} {'million/s':>9}")
    for table in PUBLISHED_POLICIES:
        for pairing in ("random_pair", "perfect_matching"):
            scenario = example("naming_game", {"params.table": table, "policy.kind": pairing})
            start = time.process_time()
            interactions = run_sweep(scenario, range(seeds)).outcomes["interactions"].sum()
            seconds = time.process_time() - start
            print(f"{table:8} {pairing:17} {interactions:12,} {seconds:6.2f} {interactions / seconds / 1e6:9.1f}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 10_000)
