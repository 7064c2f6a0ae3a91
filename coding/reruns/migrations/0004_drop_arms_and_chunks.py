from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("reruns", "0003_carry_over")]

    operations = [
        migrations.DeleteModel(name="Chunk"),
        migrations.DeleteModel(name="Arm"),
        migrations.RemoveField(model_name="experiment", name="job"),
        migrations.RemoveField(model_name="experiment", name="resamples"),
        migrations.RemoveField(model_name="experiment", name="seeds_per_resample"),
        migrations.AlterField(
            model_name="experiment",
            name="account",
            field=models.OneToOneField(on_delete=models.PROTECT, related_name="experiment", to="calls.account"),
        ),
    ]
