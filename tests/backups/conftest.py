import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

import pytest
from django.core.files.storage import default_storage
from django.db import connection

from coding.backups import files

# Everything that makes the schema what it is, in words that do not depend on when it was made.
SCHEMA = """
    SELECT pg_get_triggerdef(oid) || tgenabled::text || pg_get_functiondef(tgfoid)
        FROM pg_trigger WHERE NOT tgisinternal
    UNION ALL SELECT conname || pg_get_constraintdef(oid) FROM pg_constraint WHERE connamespace = 'public'::regnamespace
    UNION ALL SELECT indexdef FROM pg_indexes WHERE schemaname = 'public'
    UNION ALL SELECT concat(sequencename, ' ', last_value) FROM pg_sequences
        WHERE sequencename <> 'django_migrations_id_seq'
    ORDER BY 1
"""


@pytest.fixture(autouse=True)
def storage(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "files"


def forkpoint(home, *arguments, **environment):
    unset = {"DATABASE_URL": "", "REDIS_URL": "", "SECRET_KEY": "", "FORKPOINT_HOME": str(home)}
    command = [Path(sys.executable).with_name("forkpoint"), *arguments]
    done = subprocess.run(command, env=os.environ | unset | environment, capture_output=True, text=True, timeout=600)
    assert "Traceback" not in done.stderr, done.stderr
    return done


def ask(sql):
    with connection.cursor() as cursor:
        cursor.execute(sql)
        return [value for (value,) in cursor.fetchall()]


def every_row():
    """From the catalogue, so that a table or column that a backup overlooked would show."""
    tables = set(connection.introspection.table_names()) - {"django_migrations", "django_session"}
    return {table: sorted(ask(f"SELECT to_jsonb(each)::text FROM {table} each")) for table in tables}


def every_file():
    found = {}
    for name in files.stored():
        with default_storage.open(name) as file:
            found[name] = file.read()
    return found


@contextmanager
def connected_to(**database):
    usual = connection.settings_dict.copy()
    connection.close()
    connection.settings_dict.update(database)
    try:
        yield
    finally:
        connection.close()
        connection.settings_dict.update(usual)


@contextmanager
def new_database():
    name = f"new_{uuid4().hex}"
    connection.cursor().execute(f"CREATE DATABASE {name}")
    with connected_to(NAME=name):
        yield
    connection.cursor().execute(f"DROP DATABASE {name} WITH (FORCE)")
