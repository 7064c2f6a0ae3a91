"""The rules that hold against raw SQL, whatever the application does."""

import pytest
from django.db import IntegrityError, connection, transaction

from coding.history.models import Change
from coding.instruments.services import freeze
from coding.sheets.models import FirstSubmission, Score
from tests.cast import add_paper, assigned, fill, submitted


def sql(statement):
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")
        cursor.execute(statement)


def refused(statement, reason):
    with pytest.raises(IntegrityError, match=reason):
        sql(statement)


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE sheets_score SET value = 0",
        "UPDATE sheets_decisionpoint SET retired = true",
        "UPDATE sheets_record SET name = name || '!'",
        "INSERT INTO sheets_record SELECT id + 99, kind, 'other', false, false, sheet_id FROM sheets_record",
        "UPDATE sheets_sheet SET note = 'later'",
        "UPDATE sheets_sheet SET submitted_at = NULL",
        "UPDATE sheets_sheet SET submitted_at = NULL, reopen_reason = ' '",
        "DELETE FROM sheets_sheet",
    ],
)
def test_a_submitted_sheet_is_locked(admin, coder, statement):
    submitted(admin, coder, value=1)
    refused(statement, "locked")


def test_each_reopening_needs_its_own_reason(admin, coder):
    submitted(admin, coder)
    sql("UPDATE sheets_sheet SET submitted_at = NULL, reopen_reason = 'Misread the appendix'")
    refused("UPDATE sheets_sheet SET submitted_at = now()", "submitted_sheet_counts")


def test_the_first_submission_is_kept_as_it_was(admin, coder):
    submitted(admin, coder, value=2)
    sql("UPDATE sheets_sheet SET submitted_at = NULL, reopen_reason = 'Misread the appendix'")
    sql("UPDATE sheets_score SET value = 0")
    sql("UPDATE sheets_sheet SET submitted_at = now(), reopen_reason = ''")
    assert [score[-1] for score in FirstSubmission.objects.get().scores] == [2] * 50
    refused("UPDATE sheets_firstsubmission SET scores = '[]'", "only be added")


@pytest.mark.parametrize(
    "change",
    ["value = NULL", "value = 3", "status = 'unscored', value = 0", "status = 'not_applicable'", "status = ''"],
)
def test_unscored_not_applicable_and_zero_cannot_be_mixed(admin, coder, change):
    fill(assigned(admin, coder))
    refused(f"UPDATE sheets_score SET {change}", "three_states")


@pytest.mark.parametrize("statement", ["DELETE FROM sheets_score", "TRUNCATE sheets_decisionpoint CASCADE"])
def test_work_is_never_deleted(admin, coder, statement):
    fill(assigned(admin, coder), 0)
    refused(statement, "never deleted")


def test_pass_two_needs_a_frozen_version(admin, coder):
    assigned(admin, coder)
    refused("UPDATE sheets_sheet SET coding_pass = 2", "needs a frozen version")


def test_a_paper_coded_in_pass_one_is_never_held_out(admin, coder):
    fill(assigned(admin, coder))
    freeze(admin)
    refused("UPDATE papers_paper SET coding_pass = 2", "never held out")
    refused("UPDATE papers_paper SET coding_pass = NULL", "never held out")
    refused("UPDATE sheets_sheet SET coding_pass = 2", "keeps its paper")


def test_a_held_out_paper_takes_no_pass_one_sheet(admin, coder):
    freeze(admin)
    assigned(admin, coder, add_paper(admin.project, coding_pass=2))
    refused("UPDATE sheets_sheet SET coding_pass = 1", "never held out")


def test_a_score_must_fit_its_sheet(admin, coder):
    fill(assigned(admin, coder))
    refused("UPDATE sheets_score SET record_id = NULL", "not on this sheet")


def test_a_raw_change_is_in_the_history_and_stays_there(admin, coder):
    sheet = fill(assigned(admin, coder))
    score = Score.objects.first()
    sql(f"UPDATE sheets_score SET value = 1 WHERE id = {score.pk}")
    change = Change.objects.latest("pk")
    assert (change.sheet_id, change.before["value"], change.after["value"]) == (sheet.pk, 2, 1)
    for statement in [
        "UPDATE history_change SET actor_id = NULL",
        "DELETE FROM history_change",
        "TRUNCATE history_change",
    ]:
        refused(statement, "only be added")
