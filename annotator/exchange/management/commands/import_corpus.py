from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from annotator.commands import DramatisCommand
from annotator.corpus import projects
from annotator.exchange.files import FORMATS, read_file
from annotator.exchange.importing import import_corpora
from annotator.exchange.plan import Mode, make_plan


class Command(DramatisCommand):
    help = "Import files into a project, which is created if it is new."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("project")
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument("--format", choices=FORMATS, help="default: detected")
        becomes = parser.add_mutually_exclusive_group()
        becomes.add_argument(
            "--as",
            dest="mode",
            choices=["gold", "given", "text"],
            help="mentions become final labels (default), fixed labels to add to, or nothing",
        )
        becomes.add_argument("--annotator", default="", help="they become this person's answers")
        parser.add_argument("--dry-run", action="store_true", help="check, and store nothing")

    def handle(
        self, project: str, files: list[Path], annotator: str, dry_run: bool, **options: Any
    ) -> None:
        corpora = [read_file(str(path), path.read_bytes()) for path in files]
        known, mode = projects.lookup(project), Mode(options["mode"] or "gold")
        if dry_run:
            plan = make_plan(known, corpora, mode, annotator)
            new = len(plan.new_scenes)
            self.stdout.write(f"{new} new scenes, {len(plan.known)} known. Nothing was stored.")
        else:
            imported = import_corpora(known or project, corpora, mode, annotator, self.progress)
            self.stdout.write(imported.summary())
