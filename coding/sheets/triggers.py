"""The rules for sheets that the database holds, so that no page, task or script can get round them."""

import pgtrigger

from coding.history.triggers import ANY_WRITE, after_inserts, refuse, tracked_in_bulk

LOCKED = refuse("A submitted sheet is locked. Reopening it takes a reason.")

pass_rules = pgtrigger.Trigger(
    name="pass_rules",
    when=pgtrigger.Before,
    operation=pgtrigger.Insert | pgtrigger.UpdateOf("paper_id", "version_id", "coding_pass"),
    func=f"""
        IF NEW.coding_pass = 2 AND (SELECT frozen_at FROM instruments_version WHERE id = NEW.version_id) IS NULL
        THEN {refuse("Pass 2 needs a frozen version.")} END IF;
        IF NEW.coding_pass = 1
            AND (SELECT coding_pass FROM papers_paper WHERE id = NEW.paper_id FOR SHARE) IS DISTINCT FROM 1
        THEN {refuse("A paper coded in pass 1 is never held out.")} END IF;
        RETURN NEW;
    """,
)

sheet_lock = pgtrigger.Trigger(
    name="lock",
    when=pgtrigger.Before,
    operation=pgtrigger.Update | pgtrigger.Delete,
    func=f"""
        IF OLD.submitted_at IS NOT NULL AND NOT (
            TG_OP = 'UPDATE' AND NEW.submitted_at IS NULL AND NEW.reopen_reason ~ '[^[:space:]]'
        ) THEN {LOCKED} END IF;
        IF OLD.counted_at IS NOT NULL AND NEW.counted_at IS DISTINCT FROM OLD.counted_at
        THEN {refuse("The time at which a sheet first counted never changes.")} END IF;
        IF OLD.counted_at IS NOT NULL AND NEW.version_id <> OLD.version_id
        THEN {refuse("A sheet that counts keeps its version.")} END IF;
        IF (NEW.paper_id, NEW.coder_id, NEW.coding_pass) IS DISTINCT FROM (OLD.paper_id, OLD.coder_id, OLD.coding_pass)
            AND (EXISTS (SELECT FROM sheets_score WHERE sheet_id = OLD.id)
                OR EXISTS (SELECT FROM sheets_decisionpoint WHERE sheet_id = OLD.id))
        THEN {refuse("A sheet with work on it keeps its paper, coder and pass.")} END IF;
        RETURN COALESCE(NEW, OLD);
    """,
)

keep_first_submission = pgtrigger.Trigger(
    name="keep_first_submission",
    when=pgtrigger.After,
    operation=pgtrigger.Insert | pgtrigger.Update,
    condition=pgtrigger.Q(new__submitted_at__isnull=False),
    func="""
        INSERT INTO sheets_firstsubmission (sheet_id, at, records, scores) VALUES (
            NEW.id,
            NEW.submitted_at,
            (SELECT COALESCE(jsonb_agg(jsonb_build_array(id, kind, name, "primary") ORDER BY id), '[]')
                FROM sheets_record WHERE sheet_id = NEW.id AND NOT retired),
            (SELECT COALESCE(jsonb_agg(jsonb_build_array(record_id, item_id, meaning, status, value) ORDER BY id), '[]')
                FROM sheets_score WHERE sheet_id = NEW.id)
        ) ON CONFLICT DO NOTHING;
        RETURN NULL;
    """,
)


def locked_with_sheet(operation: pgtrigger.Operation = ANY_WRITE) -> pgtrigger.Trigger:
    """FOR SHARE makes a write wait for a submission that is under way, and a submission for a write."""
    return pgtrigger.Trigger(
        name="lock",
        when=pgtrigger.Before,
        operation=operation,
        func=f"""
            IF TG_OP = 'UPDATE' AND NEW.sheet_id <> OLD.sheet_id
            THEN {refuse("Work cannot be moved to another sheet.")} END IF;
            IF (SELECT submitted_at FROM sheets_sheet WHERE id = COALESCE(NEW.sheet_id, OLD.sheet_id) FOR SHARE)
                IS NOT NULL THEN {LOCKED} END IF;
            RETURN COALESCE(NEW, OLD);
        """,
    )


def _misfit(row: str) -> str:
    """The item must be of the sheet's version, and the record the sheet's own and of the item's scope."""
    return f"""{row}.item_id IS NOT NULL AND (
        (SELECT (version_id, scope::text) FROM instruments_item WHERE id = {row}.item_id) IS DISTINCT FROM (
            (SELECT version_id FROM sheets_sheet WHERE id = {row}.sheet_id),
            CASE WHEN {row}.record_id IS NULL THEN 'system' ELSE
                (SELECT kind::text FROM sheets_record WHERE id = {row}.record_id AND sheet_id = {row}.sheet_id) END
        )
    )"""


def work_on_sheet() -> list[pgtrigger.Trigger]:
    """For scores, decision points and quotes: each fits its sheet, is locked with it, and leaves a history.

    A connection keeps the plan that it first made, so these look rows up one by one: a join that suited an import
    would slow every save after it.
    """
    refuse_misfit = refuse("That item and record are not on this sheet.")
    fits = pgtrigger.Trigger(
        name="fits_sheet",
        when=pgtrigger.Before,
        operation=pgtrigger.UpdateOf("item_id", "record_id"),
        func=f"IF {_misfit('NEW')} THEN {refuse_misfit} END IF; RETURN NEW;",
    )
    check_added = f"""
        IF EXISTS (SELECT FROM added WHERE {_misfit("added")}) THEN {refuse_misfit} END IF;
        IF (
            SELECT count((SELECT submitted_at FROM sheets_sheet WHERE id = touched.sheet_id FOR SHARE))
            FROM (SELECT DISTINCT sheet_id FROM added) touched
        ) > 0 THEN {LOCKED} END IF;
    """
    locked = locked_with_sheet(pgtrigger.Update | pgtrigger.Delete)
    return [fits, locked, after_inserts("check_added", check_added), *tracked_in_bulk()]
