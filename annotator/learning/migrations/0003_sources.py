import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("corpus", "0010_checking_model"),
        ("learning", "0002_starter"),
    ]

    operations = [
        migrations.CreateModel(
            name="SourcePrediction",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("content", models.JSONField()),
            ],
        ),
        migrations.AddField(
            model_name="modelversion",
            name="scored_on",
            field=models.CharField(blank=True, default="", max_length=16),
        ),
        migrations.AddField(
            model_name="modelversion",
            name="source",
            field=models.CharField(blank=True, default="", max_length=100),
        ),
        migrations.AddConstraint(
            model_name="modelversion",
            constraint=models.UniqueConstraint(
                condition=models.Q(("source", ""), _negated=True),
                fields=("project", "source"),
                name="source_once",
            ),
        ),
        migrations.AddField(
            model_name="sourceprediction",
            name="scene",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="corpus.scene"
            ),
        ),
        migrations.AddField(
            model_name="sourceprediction",
            name="source",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="predictions",
                to="learning.modelversion",
            ),
        ),
        migrations.AddConstraint(
            model_name="sourceprediction",
            constraint=models.UniqueConstraint(fields=("source", "scene"), name="prediction_once"),
        ),
    ]
