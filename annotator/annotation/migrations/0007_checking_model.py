import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('annotation', '0006_threads_and_feedback'),
        ('corpus', '0010_checking_model'),
    ]

    operations = [
        migrations.CreateModel(
            name='ModelCheck',
            fields=[
                ('scene', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='model_check', serialize=False, to='corpus.scene')),
                ('version', models.PositiveIntegerField()),
                ('starter', models.BooleanField(default=False)),
                ('source', models.CharField(blank=True, max_length=100)),
                ('content', models.JSONField()),
                ('digest', models.CharField(blank=True, max_length=16)),
                ('to_ask', models.JSONField(null=True)),
            ],
        ),
        migrations.AddField(
            model_name='answer',
            name='asked',
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name='answer',
            name='assisted_by_source',
            field=models.CharField(blank=True, default='', max_length=100),
        ),
        migrations.AddField(
            model_name='suggestions',
            name='source',
            field=models.CharField(blank=True, default='', max_length=100),
        ),
    ]
