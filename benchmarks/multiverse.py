"""The 96-arm factorial of `odd_llm_multiverse` on a scripted model with two planted effects of 0.1 in P(M).

python -m benchmarks.multiverse [SEEDS] [FOLDER]

The first pass fills the tables with about 900,000 recorded calls, which takes many minutes. Give a folder to keep
them, and later runs skip that.
"""

import os
import shutil
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from simulation.api import find_plan, run_multiverse
from tests.simulation.multiverse.planted import ONE_TOKEN, TABULATED, gateway

PLANTED = [{"memory_order": "oldest first"}, {"memory_format": "JSON", "perspective": "first person"}]


def timed(label, plan, out):
    start, used = time.perf_counter(), sum(os.times()[:4])
    with gateway(recordings=out / "calls.sqlite") as model:
        summary = run_multiverse(plan, out, gateway=model, workers=2)
    print(f"{label}: {time.perf_counter() - start:.1f} s, {sum(os.times()[:4]) - used:.1f} s of CPU", flush=True)
    return summary


def main(seeds, out):
    plan = find_plan("odd_llm_multiverse", TABULATED | ONE_TOKEN | {"plan.design": "factorial", "plan.seeds": seeds})
    filled = timed("Filling the tables", plan, out)
    shutil.rmtree(out / "arms")
    summary = timed(f"{len(filled['arms'])} arms of {seeds:,} seeds on filled tables, with the report", plan, out)
    assert summary == filled and summary["runs"]["completed"] == 96 * seeds
    print(f"Model calls: {summary['cost']['calls']:,}. Live runs would need {summary['cost']['calls_if_live']:,}.")
    for effect in summary["outcomes"][0]["effects"]:
        if len(effect["levels"]) == 1 or effect["p_holm"] < 0.05:
            low, high = effect["interval"]
            print(
                f"{' x '.join(effect['levels'].values()):24} {effect['difference']:+.3f} ({low:+.3f} to {high:+.3f})"
                f"  Holm p {effect['p_holm']:.3f}{'  planted' * (effect['levels'] in PLANTED)}"
            )
    print("JSON and first person each carry a part of their interaction. Interactions not listed have p over 0.05.")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(int(sys.argv[1]) if len(sys.argv) > 1 else 1000, Path(sys.argv[2] if len(sys.argv) > 2 else scratch))
