"""What a project's admin may do about endpoints: test one, and price a model. Each takes a name, never an address."""

from contextlib import closing
from functools import partial

from django.db import transaction
from django.db.models import QuerySet

from coding.calls.catalogue import Listing, endpoints
from coding.calls.limit import SharedLimit
from coding.calls.models import ProjectPrice, Trial
from coding.calls.session import Session
from coding.errors import Refusal
from coding.jobs import services as jobs
from coding.jobs.models import Job
from coding.jobs.work import Work
from coding.projects.models import Member
from coding.site.celery import SIMULATIONS
from simulation.api import SimulationError, storable, try_model

LONGEST_NAME = 200
HIGHEST_PRICE = 10**9


def set_price(member: Member, endpoint: str, model: str, input: float, output: float) -> None:
    member.require_admin()
    listing = _offering(endpoint, model)
    if listing.free or any(offer.name == model and offer.priced_by for offer in listing.models):
        raise Refusal(f"The price of {model} at {endpoint} is the operator's to set.")
    if not (0 <= input <= HIGHEST_PRICE and 0 <= output <= HIGHEST_PRICE):
        raise Refusal(f"A price is a number from 0 to {HIGHEST_PRICE:,}.")
    ProjectPrice.objects.update_or_create(
        project=member.project, endpoint=endpoint, model=model, defaults={"input": input, "output": output}
    )


def remove_price(member: Member, endpoint: str, model: str) -> None:
    member.require_admin()
    member.project.prices.filter(endpoint=endpoint, model=model).delete()


def trials(member: Member) -> QuerySet[Trial]:
    member.require_admin()
    return Trial.objects.filter(project=member.project).select_related("job")


def start_trial(member: Member, endpoint: str, model: str) -> Trial:
    """Have a worker that runs experiments make the call, since its keys and its network are the ones that count."""
    waiting = trials(member).filter(endpoint=endpoint, model=model, job__state__in=Job.ACTIVE).first()
    _offering(endpoint, model)
    with transaction.atomic():
        return waiting or Trial.objects.create(
            project=member.project,
            endpoint=endpoint,
            model=model,
            job=jobs.launch(make_trial, total=1, queue=SIMULATIONS),
        )


def make_trial(work: Work) -> None:
    trial = Trial.objects.get(job=work.job)
    _offering(trial.endpoint, trial.model)
    try:
        with closing(Session()) as session:
            reply, trial.seconds = try_model(trial.endpoint, trial.model, partial(SharedLimit, session))
        trial.answer, trial.answered_by = storable(reply.text)[:500], storable(reply.model)[:LONGEST_NAME]
    except SimulationError as error:
        trial.cause = storable(error)
    with work.saving(1):
        trial.save()


def _offering(endpoint: str, model: str) -> Listing:
    listed = {listing.name: listing for listing in endpoints()}
    if endpoint not in listed:
        raise Refusal(f"There is no such endpoint. Choose from: {', '.join(listed)}.")
    listing = listed[endpoint]
    names = [offer.name for offer in listing.models]
    if not listing.any_model and model not in names:
        raise Refusal(f"{endpoint} offers only the models that the operator lists: {', '.join(names) or 'none yet'}.")
    return listing
