import os
import shlex
import signal
from argparse import ArgumentParser
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from annotator.corpus import projects
from annotator.corpus.language import checked_code
from annotator.exchange.formats import files, local_files
from annotator.exchange.formats.parsed_file import Counts
from annotator.exchange.importing.copies import report
from annotator.exchange.importing.file_import import FileImport, Outcome
from annotator.exchange.importing.predictions.prediction_import import PredictionImport
from annotator.exchange.importing.predictions.preview import preview_predictions
from annotator.exchange.importing.preview import Preview, preview
from annotator.exchange.management import import_flags
from annotator.lib.commands import DramatisCommand, Error, printable
from annotator.lib.errors import Refused

_AS_NEW = "If it is another work all the same, import it with --as-new."


def _refuse_to_stop(*_: object) -> None:
    # Not by `print`, which the signal may have interrupted.
    os.write(2, b"\nIt is too late to cancel: everything is stored, and is being settled.\n")


class Command(DramatisCommand):
    help = "Import files into a project, which is created if it is new."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("project")
        add("files", nargs="+", type=Path, metavar="FILE", help="or a folder, or - for typed text")
        add("--dry-run", action="store_true", help="show a preview, and store nothing")
        add("--language", default="", metavar="CODE", help="of a new project (default: guessed)")
        import_flags.add_to(parser)

    def handle(self, **options: Any) -> None:
        usual = signal.getsignal(signal.SIGINT)
        try:
            self._import(**options)
        except KeyboardInterrupt:
            raise Error("Interrupted. Nothing was imported.", returncode=130) from None
        finally:
            signal.signal(signal.SIGINT, usual)

    def _stored(self, outcome: Outcome) -> None:
        signal.signal(signal.SIGINT, _refuse_to_stop)
        self._outcome = outcome

    def _import(self, project: str, dry_run: bool, **options: Any) -> None:
        paths = list(local_files.paths(options["files"]))
        language = options["language"] and checked_code(options["language"])
        choices = replace(import_flags.choices(options, paths), language=language)
        if choices.source:
            uploads = local_files.sources(paths, self.progress)
            predictions = PredictionImport(projects.find(project), uploads, choices)
            self._say(self._import_predictions(predictions, dry_run))
            return
        known = projects.lookup(project)
        file_import = FileImport(known, local_files.sources(paths, self.progress), choices)
        parsed_files = file_import.parsed_files
        if any(parsed.error and parsed.headings for parsed in parsed_files):
            self.stderr.write("Choose columns like this: --column speaker=Who --column text=3")
        file_import.check()
        if dry_run:
            result = preview(known, file_import)
            if result.problem and not result.differences.changed:
                raise Refused(result.problem)
            lines = [*_describe(result), *result.language.lines, *_suggest(result.look_alikes)]
            lines += [*_differences(result, choices.updating.update), "Nothing was stored."]
        else:
            # With --update, the user has said that it is the same work.
            as_new = [_AS_NEW] if file_import.recognised and not choices.updating.update else []
            try:
                file_import.store(known or project, self.progress, self._stored)
            except report.Differs as error:
                raise Refused("\n".join([str(error), *as_new])) from None
            outcome = self._outcome
            lines = [*files.remarks(parsed_files), outcome.message, *file_import.language.lines]
            lines += outcome.counts.get("groups", ())
            if not known:
                lines.append(f"The new project's address is /projects/{outcome.counts['project']}.")
            lines += as_new
            lines += [
                f"These may be one person, and can be merged on the Cast page: {', '.join(group)}."
                for group in file_import.look_alikes()[:10]
                if not choices.merges
            ]
        self._say([*(f"Warning: {doubt}" for doubt in files.doubts(parsed_files)), *lines])

    def _import_predictions(self, predictions: PredictionImport, dry_run: bool) -> list[str]:
        if dry_run:
            result = preview_predictions(predictions)
            if result.problem:
                raise Refused(result.problem)
            warnings = result.warnings
            lines = [*_describe_predictions(result), *_suggest(result.look_alikes)]
            lines.append("Nothing was stored.")
        else:
            predictions.check_files()
            found = predictions.match(self.progress)
            predictions.store(found, self._stored)
            warnings = predictions.warnings(found)
            lines = [*predictions.remarks(found), self._outcome.message]
        remarks = files.remarks(predictions.parsed_files)
        return [*(f"Warning: {each}" for each in warnings), *remarks, *lines]

    def _say(self, lines: list[str]) -> None:
        for line in lines:
            self.stdout.write(printable(line))


def _counted(counts: Counts) -> str:
    return (
        f"scenes: {counts.scenes:,}, utterances: {counts.utterances:,}, tokens: {counts.tokens:,}, "
        f"mentions: {counts.mentions:,}, plural: {counts.plural_mentions:,}"
    )


def _describe(result: Preview) -> Iterator[str]:
    if result.project_file:
        yield f"This project file holds {result.project_file}."
        return
    for file in result.files:
        size = _counted(file.counts) if file.counts.scenes else f"names: {file.cast_size:,}"
        yield f"{file.name}: {file.format_name}" + (
            "" if file.format == "entities" else f" ({size})"
        )
        yield from (f"  {sentence}" for sentence in file.description)
        if file.columns:
            yield "  Columns: " + ", ".join(f"{role}={name}" for role, name in file.columns.items())
        yield from (f"  {remark}" for remark in file.remarks)
    for excerpt in result.excerpts:
        yield from ("", f"Scene {excerpt.key} {excerpt.title}".strip())
        for line in excerpt.lines:
            text = "".join(piece.text for piece in line.pieces)
            if all(piece.direction for piece in line.pieces) and text[:1] not in "[(":
                text = f"[{text}]"
            yield f"  {' & '.join(line.speakers)}: {text}" if line.speakers else f"  {text}"
        if excerpt.more_lines:
            yield f"  … and {excerpt.more_lines:,} more"
    yield ""
    if result.speakers:
        shown = ", ".join(f"{who.name} ({who.lines:,})" for who in result.speakers[:40])
        yield f"Speakers and their lines: {shown}{', …' if len(result.speakers) > 40 else ''}"
    new = result.new_scenes
    yield f"{new:,} new scenes, {result.known_scenes:,} known ({_counted(result.counts)})."
    yield from (*result.groups, *result.group_effects)
    if result.new_tags:
        yield f"New tags: {', '.join(result.new_tags)}."


def _describe_predictions(result: Preview) -> Iterator[str]:
    if found := result.predictions:
        yield (
            f"Predictions: {found.mentions:,}, scenes: {result.known_scenes:,}, "
            f"of which the source has already: {found.replaced_scenes:,}."
        )
        yield from result.remarks
        if found.names:
            shown = ", ".join(f"{each.name} ({each.mentions:,})" for each in found.names)
            yield f"Names not in the cast, and their mentions: {shown}"
            yield "To read one as a cast member: --merge 'NAME=MEMBER'"


def _differences(result: Preview, update: bool) -> Iterator[str]:
    if changed := result.differences.changed:
        yield from ("", *report.lines(changed), "", *result.effects.lines)
        if not (update or result.problem):
            yield "The file only reads differently now. These would be applied with --update."
    yield from filter(None, [*result.remarks, result.problem])


def _suggest(groups: list[list[str]]) -> Iterator[str]:
    for best, *others in groups:
        flags = " ".join(f"--merge {shlex.quote(f'{name}={best}')}" for name in others)
        yield f"{', '.join([best, *others])} may be one person. To merge them: {flags}"
