from argparse import ArgumentParser
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from django.core.management.base import OutputWrapper

from annotator.corpus import history, projects
from annotator.corpus.cast import characters
from annotator.exchange.formats import local_files
from annotator.exchange.formats.writers import SUFFIXES
from annotator.exchange.labelling import jobs, reading, running
from annotator.exchange.labelling.labelled import Labelled, format_of
from annotator.exchange.management import import_flags
from annotator.learning import store
from annotator.learning.llm import command_line as llm_flags
from annotator.lib.commands import DramatisCommand, printable, replacing
from annotator.lib.database import upgrade
from annotator.lib.errors import Refused
from models_ml import languages


class Command(DramatisCommand):
    help = "Label files with a model. Nothing is stored."
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("files", nargs="+", type=Path, metavar="FILE", help="or a folder, or - for typed text")
        add("-o", "--output", type=Path, required=True, metavar="OUT")
        which = parser.add_mutually_exclusive_group()
        which.add_argument("--project", help="use its active model, its cast and its word lists")
        which.add_argument(
            "--model",
            default=running.DEFAULT_MODEL,
            help="a downloaded model's file, or one that works untrained: starter (default), "
            "rules, sieves, clustering, generative, markov_logic or llm",
        )
        add("--language", choices=languages.LANGUAGES, help="default: the model's, else guessed")
        add("--format", dest="written", choices=SUFFIXES, help="of OUT (default: by its extension)")
        add("--keep-spans", action="store_true", help="link the spans that the files mark")
        add("--encoder", default="", help="the one that a downloaded model needs, if you trust it")
        llm_flags.add_flags(parser)
        add("--input-format", dest="format", default="", metavar="FORMAT", help="default: detected")
        import_flags.add_reading(parser)

    def handle(self, files: list[Path], output: Path, **options: Any) -> None:
        format = format_of(output, options["written"] or "")
        paths = list(local_files.paths(files))
        inputs = [
            *paths,
            Path(options["model"]),
            *filter(None, [options["choices"], options["guidelines"]]),
        ]
        if output.is_file() and any(path.exists() and path.samefile(output) for path in inputs):
            raise Refused(f"{output} is one of the files that are read. Name another with -o.")
        with replacing(output) as draft, draft.open("wb") as file:
            labelled = self._label(paths, options)
            text, notes = labelled.as_text(format)
            file.write(text.encode())
        # When the file is standard output, the report must not end up in it.
        report = self.stdout if output.is_file() else self.stderr
        scenes = labelled.corpus.scenes
        mentions = history.count(sum(len(scene.mentions) for scene in scenes), "mention")
        _say(report, [f"Warning: {warning}" for warning in labelled.warnings])
        _say(report, [*labelled.notes, *notes])
        _say(
            report,
            [
                f"Wrote {mentions} in {history.count(len(scenes), 'scene')} to {output}, "
                f"model-labelled by {labelled.model}."
            ],
        )

    def _label(self, paths: list[Path], options: dict[str, Any]) -> Labelled:
        choices = import_flags.choices(options, paths)
        llm = llm_flags.model_options(options["model"], options)
        project = None
        if options["project"]:
            upgrade()
            project = projects.find(options["project"])
        text = reading.read(
            local_files.sources(paths, self.progress),
            characters(project) if project else (),
            choices.options,
            choices.per_file,
            choices.merges,
            choices.scene_only,
            choices.separate_casts,
        )
        how = options["language"] or "", options["keep_spans"]
        if project:
            return running.run(text, *jobs.active_model(project), *how, self.progress)
        model, encoder = options["model"], options["encoder"]
        return running.label_with(text, model, *how, encoder, store.cache(), self.progress, **llm)


def _say(report: OutputWrapper, lines: Iterable[str]) -> None:
    for line in lines:
        report.write(printable(line))
