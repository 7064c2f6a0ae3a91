import pytest
from django.db import connection

from coding.site.celery import QUEUES, presence_key


@pytest.fixture
def served(db, broker):
    broker.client.mset({presence_key(queue): 1 for queue in QUEUES})


def health(client):
    response = client.get("/healthz")
    return response.status_code, response.json()


def test_anyone_may_ask_and_it_costs_one_query(client, served, django_assert_num_queries):
    with django_assert_num_queries(1):
        assert health(client) == (200, {"database": "ok", "broker": "ok", "worker": "ok"})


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
