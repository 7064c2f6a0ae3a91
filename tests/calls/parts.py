"""Gateways as separate workers have them, and the operator's file of endpoints."""

import json
from functools import partial

import pytest

from coding.calls.ledger import AccountLedger
from coding.calls.limit import SharedLimit
from coding.calls.session import Session
from simulation.api import Endpoint, Gateway, Scripted

# Emptying every app's tables afterwards would take longer than most of these tests do.
COMMITS_CALLS = pytest.mark.django_db(transaction=True, available_apps=["coding.calls"])


def scripted(recordings, script=lambda call: {"Q": 1, "M": 1}, concurrency=4, priced=None, **settings):
    model = Endpoint(kind="openai", concurrency=concurrency, prices=priced or {}, backoff=0.001)
    return Gateway(recordings, endpoints={"model": model}, backends={"model": Scripted(script)}, **settings)


def on_postgresql(account, *arguments, **settings):
    session = Session()
    shared = {"limits": partial(SharedLimit, session), "on_close": session.close}
    return scripted(AccountLedger(session, account.pk), *arguments, **shared, **settings)


def configure(monkeypatch, folder, **endpoints):
    (folder / "endpoints.yaml").write_text(json.dumps({"endpoints": endpoints}))
    monkeypatch.setenv("FORKPOINT_ENDPOINTS", str(folder / "endpoints.yaml"))
