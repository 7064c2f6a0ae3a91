"""Long work that survives duplicate messages, killed workers and a wiped broker.

A `Job` row is the truth and a message is only a nudge. Point a foreign key at the job, and decide in your own app who
may see or cancel it:

    from coding.jobs.models import Job
    from coding.jobs.services import cancel, launch
    from coding.jobs.work import Work
    from coding.site.celery import SIMULATIONS

    with transaction.atomic():  # The message goes out on commit, so the handler finds the experiment.
        job = launch(run_experiment, total=len(seeds), queue=SIMULATIONS)
        Experiment.objects.create(job=job, seeds=seeds)

    def run_experiment(work: Work) -> None:  # A function at the top of a module.
        experiment = Experiment.objects.get(job=work.job)
        for start in range(work.job.done, work.job.total, 100):  # A later attempt resumes here.
            runs = simulate(experiment.seeds[start : start + 100])
            with work.saving(len(runs)):  # One transaction for the rows and the progress.
                Run.objects.bulk_create(runs)

A handler may be started more than once, so it writes only inside `work.saving`, which stops it if the job was
cancelled, deleted or given to another attempt. Count a closing step, such as a summary, in `total` too. A chunk may
take any time, but cancelling takes effect between chunks. Returning ends the job as done; raising ends it as failed,
with a `Refusal`'s message as `job.error`. One job uses one process: launch several to use several cores.

Work that is all or nothing opens its own transaction, calls `work.tell(share, activity)` as it goes, and ends the
transaction with `work.saving`. For such work that one person waits on, see `coding.errands`.

Pages include `jobs/progress.html`, and read `state`, `active` and `error`. Tests either take the `worker` fixture and
call `worker.wait_for(job)`, or run the job in their own process with `coding.jobs.work.perform(job.pk)`.
"""
