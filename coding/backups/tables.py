"""Copying rows out of the database and back in."""

from collections.abc import Iterator
from contextlib import contextmanager
from zipfile import ZipFile

from django.db import connection, transaction
from django.db.models import Model

from coding.backups.archive import CHUNK, TABLES, Table, Writer, chunks
from coding.backups.schema import Models

# Whoever read a backup could otherwise act as anyone who was signed in.
_LEFT_OUT = {"django_session"}
_SETTINGS = """
    SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0;
    SET LOCAL DateStyle = ISO; SET LOCAL IntervalStyle = postgres; SET LOCAL extra_float_digits = 3;
    SET LOCAL synchronize_seqscans = off
"""
_SEQUENCES = """
    SELECT attname, last FROM pg_attribute,
        pg_sequence_last_value(pg_get_serial_sequence(attrelid::regclass::text, attname)::regclass) last
    WHERE attrelid = %s::regclass AND attidentity <> '' AND NOT attisdropped AND last IS NOT NULL
"""
_FOREIGN_KEYS = """
    SELECT conrelid::regclass::text, quote_ident(conname), pg_get_constraintdef(oid) FROM pg_constraint
    WHERE contype = 'f' AND conrelid = ANY(%s::regclass[])
"""


@contextmanager
def snapshot() -> Iterator[None]:
    """The database as it is at one moment. It holds up no one's work."""
    with transaction.atomic(durable=True):
        connection.cursor().execute(f"SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY; {_SETTINGS}")
        yield


def dump(models: Models, writer: Writer) -> dict[str, Table]:
    tables = {}
    with connection.cursor() as cursor, connection.wrap_database_errors:
        for name in sorted(models.keys() - _LEFT_OUT):
            columns = columns_of(models[name])
            with cursor.copy(f"COPY {_listed(name, columns)} TO STDOUT") as copy:
                writer.add(TABLES + name, _gathered(iter(copy)))
            rows = cursor.rowcount
            cursor.execute(_SEQUENCES, [_quoted(name)])
            tables[name] = Table(columns=columns, rows=rows, sequences=dict(cursor.fetchall()))
    return tables


def load(models: Models, tables: dict[str, Table], archive: ZipFile) -> None:
    """Call it in a transaction. Triggers are off meanwhile: they would write history again, and refuse locked work."""
    found = {name: sorted(table.columns) for name, table in tables.items()}
    if found != {name: sorted(columns_of(models[name])) for name in models.keys() - _LEFT_OUT}:
        raise ValueError("its tables are not those that its migrations make")
    with connection.cursor() as cursor, connection.wrap_database_errors:
        cursor.execute(_SETTINGS)
        # Put back afterwards, each is checked by one join instead of by a query for each row.
        cursor.execute(_FOREIGN_KEYS, [list(map(_quoted, tables))])
        keys = cursor.fetchall()
        for owner, key, _ in keys:
            cursor.execute(f"ALTER TABLE {owner} DROP CONSTRAINT {key}")
        for name, table in tables.items():
            quoted = _quoted(name)
            cursor.execute(f"ALTER TABLE {quoted} DISABLE TRIGGER USER; DELETE FROM {quoted}")
            with (
                archive.open(TABLES + name) as rows,
                cursor.copy(f"COPY {_listed(name, table.columns)} FROM STDIN") as copy,
            ):
                for chunk in chunks(rows):
                    copy.write(chunk)
            if cursor.rowcount != table.rows:
                raise ValueError(f"{name} has {cursor.rowcount} rows of {table.rows}")
            for column, last in table.sequences.items():
                cursor.execute("SELECT setval(pg_get_serial_sequence(%s, %s), %s)", [quoted, column, last])
            connection.check_constraints()
            cursor.execute(f"ALTER TABLE {quoted} ENABLE TRIGGER USER; ANALYZE {quoted}")
        for owner, key, definition in keys:
            cursor.execute(f"ALTER TABLE {owner} ADD CONSTRAINT {key} {definition}")


def _gathered(rows: Iterator[bytes | bytearray | memoryview]) -> Iterator[bytes]:
    gathered = bytearray()
    for row in rows:
        gathered += row
        if len(gathered) >= CHUNK:
            yield bytes(gathered)
            gathered.clear()
    yield bytes(gathered)


def columns_of(model: type[Model]) -> list[str]:
    return [field.column for field in model._meta.local_fields if field.column and not field.generated]


def _listed(table: str, columns: list[str]) -> str:
    return f"{_quoted(table)} ({', '.join(map(_quoted, columns))})"


def _quoted(name: str) -> str:
    return connection.ops.quote_name(name)
