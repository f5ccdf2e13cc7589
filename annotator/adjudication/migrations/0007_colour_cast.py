"""Cast members get their colours, from the scenes in which they speak."""

import hashlib
import json

from django.db import migrations


def queue_jobs(apps, schema_editor):
    def rows(app, model):
        return apps.get_model(app, model)._base_manager.using(schema_editor.connection.alias)

    for project_id in rows("corpus", "Project").filter(deleted=False).values_list("id", flat=True):
        # As `JobKind.enqueue` writes it. The sweeper tells the workers.
        rows("jobs", "Job").create(
            key=hashlib.sha256(json.dumps(["colour_cast", project_id, {}]).encode()).hexdigest(),
            kind="colour_cast",
            queue="default",
            project_id=project_id,
        )


class Migration(migrations.Migration):
    dependencies = [
        ("adjudication", "0006_groups_and_tags"),
        ("corpus", "0008_groups_and_tags"),
        ("jobs", "0002_job_stops"),
    ]

    operations = [migrations.RunPython(queue_jobs, migrations.RunPython.noop)]
