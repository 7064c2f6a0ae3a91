"""A standing cast: one project with an admin, two coders and a viewer, and an outsider who belongs to none."""

import os

import pytest


def pytest_xdist_auto_num_workers():
    """Many tests wait for a server, so one process more than there are cores keeps them all busy."""
    return os.cpu_count() + 1


@pytest.fixture(autouse=True, scope="session")
def _test_database_habits():
    from django.conf import settings
    from django.db.backends.postgresql.operations import DatabaseOperations

    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    # The history refuses TRUNCATE, which is how Django empties the database between transactional tests.
    flush = DatabaseOperations.sql_flush
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            DatabaseOperations,
            "sql_flush",
            lambda *args, **kwargs: ["SET LOCAL session_replication_role = replica", *flush(*args, **kwargs)],
        )
        yield


@pytest.fixture
def admin(db):
    """The admin of a project whose instrument is a draft of ODD+LLM."""
    from coding.projects.services import create_project
    from simulation.api import shipped_instrument
    from tests.cast import account

    return create_project(account("admin"), "Audit", shipped_instrument())


@pytest.fixture
def project(admin):
    return admin.project


@pytest.fixture
def coder(project):
    from tests.cast import join

    return join(project, "coder", "coder")


@pytest.fixture
def second_coder(project):
    from tests.cast import join

    return join(project, "second", "coder")


@pytest.fixture
def viewer(project):
    from tests.cast import join

    return join(project, "viewer", "viewer")


@pytest.fixture
def outsider(db):
    from tests.cast import account

    return account("outsider")
