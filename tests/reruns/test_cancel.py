import pytest
from django.urls import reverse

from coding.jobs.work import perform
from coding.reruns import services, sweeps
from tests.cast import signed_in


@pytest.mark.parametrize("route", ["reruns:cancel", "reruns-api:cancel"])
def test_only_an_admin_cancels(admin, coder, queued, route):
    url = reverse(route, args=[queued.project_id, queued.pk])
    assert signed_in(coder).post(url).status_code == 403
    assert services.find(admin, queued.pk).job.state == "queued"
    signed_in(admin).post(url)
    assert services.find(admin, queued.pk).job.state == "cancelled"


def test_cancelling_keeps_the_arms_that_had_finished(admin, queued, monkeypatch):
    run_sweep = sweeps.run_sweep

    def cancel_in_the_second_arm(scenario, seeds):
        if scenario.policy.kind == "perfect_matching":
            services.cancel(admin, queued.pk)
        return run_sweep(scenario, seeds)

    monkeypatch.setattr(sweeps, "run_sweep", cancel_in_the_second_arm)
    perform(queued.job_id)
    client, args = signed_in(admin), [queued.project_id, queued.pk]
    assert "Cancelled with 1 of 2 arms finished" in client.get(reverse("reruns:detail", args=args)).text
    runs = client.get(reverse("reruns:runs", args=args)).text
    assert (runs.count(",completed,"), runs.count(",unfinished,")) == (30, 30)
