import os

import pytest

from tests.simulation.llm.parts import KEY
from tests.simulation.llm.server import Say, Server


@pytest.fixture(autouse=True)
def only_dummy_keys(monkeypatch):
    """No test may see a real key, or let an SDK look for one."""
    for name in list(os.environ):
        if name.startswith(("OPENAI_", "ANTHROPIC_", "AWS_", "FORKPOINT_ENDPOINTS")):
            monkeypatch.delenv(name)
    for name, value in {
        "TEST_KEY": KEY,
        "AWS_ACCESS_KEY_ID": "DUMMYACCESSKEYID",
        "AWS_SECRET_ACCESS_KEY": KEY,
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_CONFIG_FILE": os.devnull,
        "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
        "no_proxy": ",".join(filter(None, [os.environ.get("no_proxy"), "127.0.0.1"])),
    }.items():
        monkeypatch.setenv(name, value)


@pytest.fixture
def server():
    with Server(lambda body: Say('{"action": "Q"}')) as running:
        yield running
