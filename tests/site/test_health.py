import socket
import time

import pytest
from django.db import connection

from coding.site.celery import QUEUES, presence_key


@pytest.fixture
def served(db, broker):
    broker.client.mset({presence_key(queue): 1 for queue in QUEUES})


def health(client):
    response = client.get("/healthz")
    return response.status_code, response.json()


def test_anyone_may_ask(client, served):
    assert health(client) == (200, {"database": "ok", "broker": "ok", "worker": "ok"})


def test_the_workers_can_be_left_out(client, db, broker):
    response = client.get("/healthz?without=worker")
    assert (response.status_code, response.json()) == (200, {"database": "ok", "broker": "ok"})


def test_a_hung_database_is_reported(client, served, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as silent, monkeypatch.context() as patch:
        patch.setitem(connection.settings_dict, "HOST", "127.0.0.1")
        patch.setitem(connection.settings_dict, "PORT", silent.getsockname()[1])
        began = time.monotonic()
        assert health(client) == (503, {"database": "down", "broker": "ok", "worker": "ok"})
        assert time.monotonic() - began < 60  # psycopg's own limit is 130 seconds.


@pytest.mark.parametrize("queue", QUEUES)
def test_a_queue_without_a_worker_is_reported(client, served, broker, queue):
    broker.client.delete(presence_key(queue))
    assert health(client) == (503, {"database": "ok", "broker": "ok", "worker": "down"})


def test_a_dead_broker_is_reported(client, served, broker):
    broker.kill()
    assert health(client) == (503, {"database": "ok", "broker": "down", "worker": "down"})


@pytest.mark.django_db(transaction=True)
def test_a_dead_database_is_reported(client, served, monkeypatch, tmp_path):
    connection.close()
    monkeypatch.setitem(connection.settings_dict, "HOST", str(tmp_path))
    assert health(client) == (503, {"database": "down", "broker": "ok", "worker": "ok"})
