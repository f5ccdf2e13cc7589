from django.db import migrations, models


def keep_the_rules(apps, schema_editor):
    """No row meant the rules, and now means the starter."""
    database = schema_editor.connection.alias
    Champion = apps.get_model('learning', 'Champion')
    champions = Champion.objects.using(database)
    champions.filter(version=None).update(rules=True)
    projects = apps.get_model('corpus', 'Project').objects.using(database)
    without = projects.exclude(pk__in=champions.values('project_id'))
    champions.bulk_create(
        [Champion(project_id=pk, rules=True) for pk in without.values_list('pk', flat=True)]
    )


class Migration(migrations.Migration):

    dependencies = [
        ('learning', '0001_initial'),
    ]

    operations = [
        migrations.AddField(
            model_name='champion',
            name='rules',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='modelversion',
            name='starter_scores',
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name='modelversion',
            name='uploaded_from',
            field=models.CharField(blank=True, max_length=255),
        ),
        migrations.RunPython(keep_the_rules, migrations.RunPython.noop),
    ]
