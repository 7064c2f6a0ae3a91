"""Database triggers that other apps put on their tables."""

import pgtrigger

ANY_WRITE = pgtrigger.Insert | pgtrigger.Update | pgtrigger.Delete


def refuse(message: str) -> str:
    """PL/pgSQL that fails the statement as a constraint would, so that Django raises IntegrityError."""
    return f"RAISE integrity_constraint_violation USING MESSAGE = '{message}';"


def tracked(sheet_column: str = "sheet_id", untracked: tuple[str, ...] = ()) -> pgtrigger.Trigger:
    """Leave who, when, before and after for each change to the table, whatever made it."""
    drop = "".join(f" - '{column}'" for column in untracked)
    return pgtrigger.Trigger(
        name="tracked",
        when=pgtrigger.After,
        operation=ANY_WRITE,
        declare=[("was", "jsonb"), ("became", "jsonb")],
        func=f"""
            was := to_jsonb(OLD){drop};
            became := to_jsonb(NEW){drop};
            IF was IS DISTINCT FROM became THEN
                INSERT INTO history_change (table_name, row_id, sheet_id, actor_id, at, before, after)
                VALUES (
                    TG_TABLE_NAME, COALESCE(NEW.id, OLD.id), (COALESCE(became, was) ->> '{sheet_column}')::bigint,
                    NULLIF(current_setting('forkpoint.actor', true), '')::bigint, clock_timestamp(), was, became
                );
            END IF;
            RETURN NULL;
        """,
    )


def never(name: str, operation: pgtrigger.Operation, message: str) -> pgtrigger.Trigger:
    return pgtrigger.Trigger(
        name=name, when=pgtrigger.Before, operation=operation, level=pgtrigger.Statement, func=refuse(message)
    )


def append_only() -> pgtrigger.Trigger:
    operation = pgtrigger.Update | pgtrigger.Delete | pgtrigger.Truncate
    return never("append_only", operation, "Rows can only be added to this table.")
