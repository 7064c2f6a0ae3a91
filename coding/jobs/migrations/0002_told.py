from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("jobs", "0001_initial")]

    operations = [
        migrations.AddField("job", "activity", models.TextField(blank=True, db_default="", default="")),
        migrations.AddField("job", "share", models.FloatField(db_default=0, default=0)),
    ]
