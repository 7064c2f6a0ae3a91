"""The rules for sheets that the database holds, so that no page, task or script can get round them."""

import pgtrigger

from coding.history.triggers import ANY_WRITE, refuse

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


def locked_with_sheet() -> pgtrigger.Trigger:
    """FOR SHARE makes a write wait for a submission that is under way, and a submission for a write."""
    return pgtrigger.Trigger(
        name="lock",
        when=pgtrigger.Before,
        operation=ANY_WRITE,
        func=f"""
            IF TG_OP = 'UPDATE' AND NEW.sheet_id <> OLD.sheet_id
            THEN {refuse("Work cannot be moved to another sheet.")} END IF;
            IF (SELECT submitted_at FROM sheets_sheet WHERE id = COALESCE(NEW.sheet_id, OLD.sheet_id) FOR SHARE)
                IS NOT NULL THEN {LOCKED} END IF;
            RETURN COALESCE(NEW, OLD);
        """,
    )


def fits_sheet() -> pgtrigger.Trigger:
    """The item is of the sheet's version, and the record is the sheet's own and of the item's scope."""
    return pgtrigger.Trigger(
        name="fits_sheet",
        when=pgtrigger.Before,
        operation=pgtrigger.Insert | pgtrigger.UpdateOf("item_id", "record_id"),
        func=f"""
            IF NEW.item_id IS NOT NULL AND NOT EXISTS (
                SELECT FROM instruments_item item JOIN sheets_sheet sheet USING (version_id)
                WHERE item.id = NEW.item_id AND sheet.id = NEW.sheet_id AND item.scope = CASE
                    WHEN NEW.record_id IS NULL THEN 'system'
                    ELSE (SELECT kind FROM sheets_record WHERE id = NEW.record_id AND sheet_id = NEW.sheet_id) END
            ) THEN {refuse("That item and record are not on this sheet.")} END IF;
            RETURN NEW;
        """,
    )
