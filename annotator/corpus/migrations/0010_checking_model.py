import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('corpus', '0009_guidelines_history'),
    ]

    operations = [
        migrations.AddField(
            model_name='project',
            name='checking',
            field=models.CharField(choices=[('none', 'None'), ('ties', 'Ties'), ('second', 'Second')], default='none', help_text='Whether the checking model breaks ties, or is the second annotator.', max_length=16),
        ),
        migrations.AddField(
            model_name='project',
            name='double_share',
            field=models.FloatField(default=0.1, help_text='The share of scenes that get full answers although a model is the second.', validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(1)]),
        ),
        migrations.AddField(
            model_name='project',
            name='model_audit',
            field=models.FloatField(default=0.1, help_text='The share of the labels that rest on the model that experts check.', validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(1)]),
        ),
        migrations.AddField(
            model_name='scene',
            name='needs',
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AlterField(
            model_name='label',
            name='how',
            field=models.CharField(choices=[('agreed', 'Agreed'), ('union', 'Union'), ('majority', 'Majority'), ('expert', 'Expert'), ('imported', 'Imported'), ('single', 'Single'), ('model', 'Model')], max_length=16),
        ),
    ]
