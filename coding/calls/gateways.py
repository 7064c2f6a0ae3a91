"""Gateways for workers and pages, and an account's calls as the command line reads them."""

from collections import defaultdict
from functools import partial
from pathlib import Path

from coding.calls.ledger import AccountLedger
from coding.calls.limit import SharedLimit
from coding.calls.models import Account, Build, Call, FaultCount, cap_columns
from coding.calls.session import Session
from coding.projects.models import Project
from simulation.api import Budget, Gateway, Price, write_recordings

Prices = dict[str, dict[str, dict[str, float]]]


def open_account(project: Project, budget: Budget | None = None) -> Account:
    """For a new experiment. It keeps the project's prices as they are now."""
    return Account.objects.create(prices=_prices_of(project), **cap_columns(budget or Budget()))


def gateway_for(
    account: Account | None, *, replay: bool = False, project: Project | None = None, budget: Budget | None = None
) -> Gateway:
    """A gateway on an account's recordings, caps and prices. Use it in a `with` block, from any number of threads.

    Without an account it is for checking and estimating, and keeps nothing. It then has the prices of `project`, and
    with a `budget` that caps money it refuses a model that has no price. Losing the database raises Paused.
    """
    prices: Prices = account.prices if account else _prices_of(project) if project else {}
    session = Session()
    return Gateway(
        AccountLedger(session, account.pk) if account else None,
        budget=budget,
        replay=replay,
        prices={name: {model: Price(**price) for model, price in models.items()} for name, models in prices.items()},
        limits=partial(SharedLimit, session),
        on_close=session.close,
    )


def export_calls(account: Account, path: Path) -> None:
    """Write the `calls.sqlite` that `forkpoint sim` replays or goes on from, a few calls at a time."""
    calls = Call.objects.filter(account=account).exclude(reply=None).values_list("digest", "request", "reply")
    builds = Build.objects.filter(account=account)
    write_recordings(
        path,
        calls=calls.iterator(chunk_size=500),
        builds=builds.values_list("asked", "model", "fingerprint", "calls", "first_day", "last_day"),
        faults=FaultCount.objects.filter(account=account).values_list("name", "count", "last"),
        spent=account.spent,
        budget=account.budget(),
    )


def _prices_of(project: Project) -> Prices:
    prices: Prices = defaultdict(dict)
    for price in project.prices.all():
        prices[price.endpoint][price.model] = {"input": price.input, "output": price.output}
    return dict(prices)
