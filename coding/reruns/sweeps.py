"""What a worker does for an experiment. A chunk depends only on its seeds, so any attempt can carry on from another."""

from coding.jobs.work import Work
from coding.reruns.models import Arm, Chunk, Experiment
from simulation.api import Scenario, Sweep, run_sweep, summarise_naming_game

# Large enough for arrays to pay off, and small enough to be saved about once a second.
CHUNK_SEEDS = 10_000


def run_experiment(work: Work) -> None:
    experiment = Experiment.objects.get(job=work.job)
    bootstrap = experiment.bootstrap
    for arm in experiment.arms.filter(summary__isnull=True):
        scenario = Scenario.model_validate(arm.scenario)
        runs = _complete(work, arm, scenario, range(experiment.seeds), resampled=False)
        resampled = _complete(work, arm, bootstrap.scenario(scenario), bootstrap.seeds, resampled=True)
        arm.summary = summarise_naming_game(scenario, runs, bootstrap, resampled)
        with work.saving(0):
            arm.save(update_fields=["summary"])
            arm.chunks.filter(resampled=True).delete()


def _complete(work: Work, arm: Arm, scenario: Scenario, seeds: range, *, resampled: bool) -> Sweep:
    parts = [Sweep.from_bytes(bytes(chunk.sweep)) for chunk in arm.chunks.filter(resampled=resampled)]
    for first in range(sum(len(part.seeds) for part in parts), len(seeds), CHUNK_SEEDS):
        part = run_sweep(scenario, seeds[first : first + CHUNK_SEEDS])
        with work.saving(len(part.seeds)):
            Chunk.objects.create(arm=arm, resampled=resampled, first_seed=first, sweep=part.to_bytes())
        parts.append(part)
    return Sweep.joined(parts)
