from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from annotator.commands import DramatisCommand, replacing
from annotator.corpus import projects
from annotator.exchange.exporting import FORMATS, export_corpus


class Command(DramatisCommand):
    help = "Write a project's complete scenes to a file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("project")
        parser.add_argument("--format", choices=FORMATS, default="json")
        parser.add_argument("-o", "--output", type=Path, required=True, metavar="FILE")
        parser.add_argument(
            "--include-open",
            action="store_true",
            help="add the other scenes, without their disputed spans",
        )

    def handle(self, project: str, output: Path, include_open: bool, **options: Any) -> None:
        export = export_corpus(projects.find(project), include_open)
        with replacing(output) as draft:
            draft.write_bytes(export.content)
        self.stdout.write(f"Wrote {export.scenes:,} scenes to {output}.")
        if export.left_out:
            self.stdout.write(
                f"Left out {export.left_out:,} that are not complete; --include-open adds them."
            )
