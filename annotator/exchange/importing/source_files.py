"""The record of each raw file that was imported, so that it is read in the same way again."""

from collections.abc import Sequence
from pathlib import PurePosixPath

from django.db.models import Exists, OuterRef

from annotator.corpus.models import Project, Scene, SourceFile
from annotator.exchange.formats import files
from annotator.exchange.formats.decoding import clean_line
from annotator.exchange.formats.parsed_file import Options, ParsedFile
from annotator.exchange.importing.choices import as_form, as_options
from annotator.lib.batches import batches


def record(slug: str, parsed_files: Sequence[ParsedFile]) -> None:
    """For each file whose scenes are stored as it was read now, and have no source yet."""
    project = Project.objects.get(slug=slug)
    orphans = dict(Scene.objects.filter(project=project, source=None).values_list("key", "id"))
    for parsed in parsed_files:
        ids = [orphans.pop(scene.id) for scene in parsed.corpus.scenes if scene.id in orphans]
        if ids and parsed.format in files.RAW:
            source = SourceFile.objects.create(
                project=project,
                name=clean_line(PurePosixPath(parsed.name).name)[:300],
                sha256=parsed.sha256,
                choices=as_form(parsed.options),
            )
            for some in batches(ids, 5000):
                Scene.objects.filter(pk__in=some).update(source=source)


def earlier_options(project: Project | None) -> dict[str, Options]:
    """By SHA-256. Once a file's scenes have been removed, it starts afresh."""
    sources = SourceFile.objects.filter(
        Exists(Scene.objects.filter(source=OuterRef("pk"))), project=project
    )
    chosen = dict(sources.order_by("id").values_list("sha256", "choices"))
    options = {key: as_options(form.get("every_file", {}), form) for key, form in chosen.items()}
    return {key: each for key, each in options.items() if not each.are_default}
