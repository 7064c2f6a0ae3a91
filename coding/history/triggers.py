"""Database triggers that other apps put on their tables."""

import pgtrigger

ANY_WRITE = pgtrigger.Insert | pgtrigger.Update | pgtrigger.Delete
_ACTOR = "NULLIF(current_setting('forkpoint.actor', true), '')::bigint"


def refuse(message: str) -> str:
    """PL/pgSQL that fails the statement as a constraint would, so that Django raises IntegrityError."""
    return f"RAISE integrity_constraint_violation USING MESSAGE = '{message}';"


def tracked(
    sheet_column: str = "sheet_id", untracked: tuple[str, ...] = (), operation: pgtrigger.Operation = ANY_WRITE
) -> pgtrigger.Trigger:
    """Leave who, when, before and after for each change to the table, whatever made it."""
    drop = "".join(f" - '{column}'" for column in untracked)
    return pgtrigger.Trigger(
        name="tracked",
        when=pgtrigger.After,
        operation=operation,
        declare=[("was", "jsonb"), ("became", "jsonb")],
        func=f"""
            was := to_jsonb(OLD){drop};
            became := to_jsonb(NEW){drop};
            IF was IS DISTINCT FROM became THEN
                INSERT INTO history_change (table_name, row_id, sheet_id, actor_id, at, before, after)
                VALUES (
                    TG_TABLE_NAME, COALESCE(NEW.id, OLD.id), (COALESCE(became, was) ->> '{sheet_column}')::bigint,
                    {_ACTOR}, clock_timestamp(), was, became
                );
            END IF;
            RETURN NULL;
        """,
    )


def after_inserts(name: str, func: str) -> pgtrigger.Trigger:
    """Runs once for a whole statement, whose rows are `added`. That makes a large import much quicker."""
    return pgtrigger.Trigger(
        name=name,
        when=pgtrigger.After,
        operation=pgtrigger.Insert,
        level=pgtrigger.Statement,
        referencing=pgtrigger.Referencing(new="added"),
        func=f"{func} RETURN NULL;",
    )


def tracked_in_bulk() -> list[pgtrigger.Trigger]:
    """As `tracked`, for a table that is given rows by the thousand."""
    record = f"""
        INSERT INTO history_change (table_name, row_id, sheet_id, actor_id, at, after)
        SELECT TG_TABLE_NAME, id, sheet_id, {_ACTOR}, clock_timestamp(), to_jsonb(added) FROM added;
    """
    return [tracked(operation=pgtrigger.Update | pgtrigger.Delete), after_inserts("tracked_added", record)]


def never(name: str, operation: pgtrigger.Operation, message: str) -> pgtrigger.Trigger:
    return pgtrigger.Trigger(
        name=name, when=pgtrigger.Before, operation=operation, level=pgtrigger.Statement, func=refuse(message)
    )


def append_only() -> pgtrigger.Trigger:
    operation = pgtrigger.Update | pgtrigger.Delete | pgtrigger.Truncate
    return never("append_only", operation, "Rows can only be added to this table.")
