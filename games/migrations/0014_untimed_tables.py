from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0013_keep_a_hand_in_its_row'),
    ]

    operations = [
        migrations.AddField(
            model_name='table',
            name='untimed',
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
