import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [("corpus", "0004_source_files")]

    operations = [
        migrations.CreateModel(
            name="SearchText",
            fields=[
                (
                    "scene",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="corpus.scene",
                    ),
                ),
                ("words", models.TextField()),
                ("speakers", models.TextField()),
            ],
        ),
    ]
