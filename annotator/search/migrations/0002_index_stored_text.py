"""The text of every stored scene becomes searchable."""

from django.db import migrations

from annotator.lib.batches import batches
from annotator.search.text_index import columns


def index_stored_text(apps, schema_editor):
    alias = schema_editor.connection.alias
    texts = apps.get_model("corpus", "SceneText")._base_manager.using(alias)
    SearchText = apps.get_model("search", "SearchText")
    SearchText._base_manager.using(alias).all().delete()
    for ids in batches(list(texts.values_list("pk", flat=True)), 200):
        SearchText._base_manager.using(alias).bulk_create(
            SearchText(scene_id=pk, **columns(utterances))
            for pk, utterances in texts.filter(pk__in=ids).values_list("pk", "utterances")
        )


class Migration(migrations.Migration):
    dependencies = [("search", "0001_initial")]

    operations = [migrations.RunPython(index_stored_text, migrations.RunPython.noop)]
