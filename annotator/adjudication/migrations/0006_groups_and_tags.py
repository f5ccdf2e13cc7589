from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('adjudication', '0005_corrections'),
    ]

    operations = [
        migrations.AddField(
            model_name='decision',
            name='tags',
            field=models.JSONField(null=True),
        ),
    ]
