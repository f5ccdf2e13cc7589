from django.db import migrations, models


def keep_feedback_off(apps, schema_editor):
    """An upgrade must not change who may see a project's labels."""
    projects = apps.get_model("corpus", "Project")._base_manager
    projects.using(schema_editor.connection.alias).update(feedback=False)


class Migration(migrations.Migration):

    dependencies = [
        ('corpus', '0007_language'),
    ]

    operations = [
        migrations.AddField(
            model_name='entity',
            name='all_known',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='entity',
            name='colour',
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name='entity',
            name='group',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='entity',
            name='members',
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name='label',
            name='tags',
            field=models.TextField(blank=True, default=''),
        ),
        migrations.AddField(
            model_name='project',
            name='feedback',
            field=models.BooleanField(default=True, help_text='Annotators can see where their answers differ from the labels.'),
        ),
        migrations.AddField(
            model_name='project',
            name='tags',
            field=models.JSONField(default=list),
        ),
        migrations.AddIndex(
            model_name='entity',
            index=models.Index(condition=models.Q(('group', True)), fields=['project', 'scene'], name='entity_group'),
        ),
        migrations.RunPython(keep_feedback_off, migrations.RunPython.noop),
    ]
