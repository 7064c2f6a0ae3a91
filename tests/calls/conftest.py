import pytest

from tests.simulation.llm.conftest import only_dummy_keys, server  # noqa: F401


@pytest.fixture
def account(transactional_db):
    from coding.calls.models import Account

    return Account.objects.create()
