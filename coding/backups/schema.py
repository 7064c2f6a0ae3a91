"""Which migrations a database has had, whether it holds anyone's work, and migrating it all or nothing."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from django.core.management import call_command
from django.core.management.commands import migrate
from django.db import Error, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

from coding.errors import Refusal

Key = tuple[str, str]
Models = dict[str, type[Model]]

# What a site writes by starting and being looked at, before anyone has an account.
_NOBODYS_WORK = {
    *("django_migrations", "django_content_type", "auth_permission", "django_session", "projects_link"),
    *("axes_accessattempt", "axes_accessattemptexpiration", "axes_accessfailurelog"),
}
# A key in two parts never meets the one-part keys of `coding.calls.session`.
_LOCK = "1718579819, 1"


class Schema:
    """The database's migrations, as they stand now."""

    def __init__(self) -> None:
        self._loader = MigrationLoader(connection)
        self.applied = sorted(self._loader.applied_migrations)
        if unknown := [key for key in self.applied if key not in self._loader.graph.nodes]:
            raise Refusal(
                f"The database has had a migration that this Forkpoint lacks, {'.'.join(unknown[0])}. "
                "Use the newer version that last ran on it."
            )
        self.pending = len(self.applied) < len(self._loader.graph.nodes)

    def models(self) -> Models:
        """By table. They may be older than the code's own."""
        apps = self._loader.project_state(self.applied).apps
        return {model._meta.db_table: model for model in apps.get_models(include_auto_created=True)}


def known(migrations: Iterable[Key]) -> bool:
    return MigrationLoader(None).graph.nodes.keys() >= set(migrations)


def has_data() -> bool:
    with connection.cursor() as cursor:
        for table in set(connection.introspection.table_names()) - _NOBODYS_WORK:
            cursor.execute(f"SELECT FROM {connection.ops.quote_name(table)} LIMIT 1")
            if cursor.rowcount:
                return True
    return False


@contextmanager
def held(*, shared: bool = False) -> Iterator[None]:
    """Keep other upgrades and restores waiting, on any machine. Backups share the lock."""
    kind = "_shared" if shared else ""
    connection.cursor().execute(f"SELECT pg_advisory_lock{kind}({_LOCK})")
    try:
        yield
    finally:
        with suppress(Error):  # A lost connection has let go already.
            connection.cursor().execute(f"SELECT pg_advisory_unlock{kind}({_LOCK})")


def rebuild(migrations: Iterable[Key]) -> Models:
    """Drop the site's tables, and make those of exactly these migrations."""
    tables = ", ".join(map(connection.ops.quote_name, [*Schema().models(), "django_migrations"]))
    connection.cursor().execute(f"DROP TABLE IF EXISTS {tables} CASCADE")
    executor, wanted = MigrationExecutor(connection, _settle), set(migrations)
    whole = executor.migration_plan(executor.loader.graph.leaf_nodes())
    executor.migrate(None, [step for step in whole if (step[0].app_label, step[0].name) in wanted])
    return Schema().models()


def migrate_whole() -> None:
    """In one transaction, so that after a failure the earlier version still runs on the database."""
    with transaction.atomic():
        call_command(_Migrate(), interactive=False, verbosity=0)


def _settle(*_: Any) -> None:
    """Check now what a migration's own commit would have. A table with checks outstanding cannot be altered."""
    connection.check_constraints()


class _Migrate(migrate.Command):
    def migration_progress_callback(self, *arguments: Any, **options: Any) -> None:
        _settle()
