from django.conf import settings
from django.db import models

from coding.history.triggers import append_only


class Change(models.Model):
    """One row's change, written by the `tracked` trigger. It has no foreign keys, so it outlives the row."""

    table_name = models.TextField()
    row_id = models.BigIntegerField()
    sheet_id = models.BigIntegerField(null=True, db_index=True)
    # Empty where the change was made directly in the database.
    actor = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.DO_NOTHING, null=True, db_constraint=False, db_index=False, related_name="+"
    )
    at = models.DateTimeField()
    before = models.JSONField(null=True)
    after = models.JSONField(null=True)

    class Meta:
        triggers = [append_only()]
        indexes = [
            models.Index(fields=["table_name", "row_id"], condition=models.Q(sheet_id=None), name="change_by_row")
        ]
