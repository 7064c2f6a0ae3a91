"""The kernel, writing its event log and checkpoints to disk, against the same models in Mesa, which logs nothing.

python benchmarks/kernel.py [cohort] [scale] [focal] [help]

Needs the `benchmarks` dependency group. Times are CPU seconds on one core, with the clock's beside them.
"""

import resource
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

import numpy as np

from simulation.api import example, run_scenario


def now():
    return np.array([time.process_time(), time.perf_counter()])


def ours(name, n, ticks):
    """The times at the start, when the first tick begins, after each tick and at the end; the result; the peak GB."""
    import scipy.sparse  # noqa: F401  Imports are left out of the times, as Mesa's are.

    scenario, marks = example(name, {"population.n": n}).lasting(ticks), {}
    with TemporaryDirectory() as folder:
        start = now()
        result = run_scenario(scenario, 7, out=Path(folder), progress=lambda tick: marks.setdefault(tick, now()))
        end = now()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    return np.array([start, *marks.values(), end]), result.metrics, peak


def mesa(model, n, ticks):
    times = [now()]
    model = model(n, 7)
    for _ in range(ticks):
        times.append(now())
        model.step()
    return np.array([*times, now(), now()]), model.datacollector.get_model_vars_dataframe().iloc[-1].to_dict()


def line(label, n, times, note=""):
    ticks, whole = times[-2] - times[1], times[-1] - times[0]
    rate = n * (len(times) - 3) / ticks[0]
    print(
        f"  {label:10} ticks {ticks[0]:6.2f} s ({ticks[1]:6.2f})  whole run {whole[0]:6.2f} s ({whole[1]:6.2f})"
        f"  {rate:12,.0f} agent-steps/s  {note}"
    )
    return np.array([ticks[0], whole[0]])


def cohort():
    from mesa_models import Opinions

    print("opinion_cohort, 100,000 agents, 20 ticks")
    (a, metrics, _), (b, theirs) = ours("opinion_cohort", 100_000, 20), mesa(Opinions, 100_000, 20)
    own = line("Forkpoint", 100_000, a, f"mean stance {metrics['mean_stance']:.3f}")
    ratio = line("Mesa", 100_000, b, f"mean stance {theirs['mean_stance']:.3f}") / own
    print(f"  Forkpoint's ticks are {ratio[0]:.1f} times as fast, and its whole run {ratio[1]:.1f} times")


def scale():
    print("opinion_cohort, 20 ticks, each size in a process of its own")
    for n in (100_000, 250_000, 500_000, 1_000_000):
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            times, _, peak = pool.submit(ours, "opinion_cohort", n, 20).result()
        line(f"{n:,}", n, times, f"peak {peak:.2f} GB")


def focal():
    from mesa_models import EchoChamber

    print("echo_chamber, 1,000 agents")
    for label, times in (("Forkpoint", ours("echo_chamber", 1000, 210)[0]), ("Mesa", mesa(EchoChamber, 1000, 210)[0])):
        each = np.diff(times[1:-1, 0])
        early, late = (1000 / fmean(each[tick - 10 : tick + 10]) for tick in (20, 200))
        line(label, 1000, times, f"{early:,.0f} around tick 20, {late:,.0f} around tick 200")


def help():
    command, seconds = [Path(sys.executable).with_name("forkpoint"), "sim", "--help"], []
    for _ in range(5):
        start = time.perf_counter(), resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run(command, capture_output=True, check=True)
        used = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - sum(start[1][:2])
        seconds.append((used, time.perf_counter() - start[0]))
    print("forkpoint sim --help: {:.2f} s ({:.2f}), median of 5".format(*np.median(seconds, axis=0)))


if __name__ == "__main__":
    # `scale` comes first, because a child process starts with its parent's peak memory.
    for part in (scale, cohort, focal, help):
        if part.__name__ in sys.argv[1:] or len(sys.argv) == 1:
            part()
