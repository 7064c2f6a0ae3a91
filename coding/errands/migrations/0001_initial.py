from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("jobs", "0002_told"),
        ("projects", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Errand",
            fields=[
                (
                    "job",
                    models.OneToOneField(
                        "jobs.job", models.CASCADE, primary_key=True, related_name="errand", serialize=False
                    ),
                ),
                ("user", models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="errands")),
                ("member", models.ForeignKey("projects.member", models.CASCADE, null=True, related_name="+")),
                ("title", models.TextField()),
                ("function", models.TextField()),
                ("arguments", models.JSONField()),
                ("writes", models.BooleanField()),
                ("uploads", models.JSONField()),
                ("outcome", models.JSONField(null=True)),
                ("file", models.TextField(blank=True)),
            ],
            options={"ordering": ["-pk"]},
        ),
    ]
