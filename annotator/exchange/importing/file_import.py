"""From the user's files and choices to an import. The command, the job and the preview share it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from annotator.corpus.cast import characters
from annotator.corpus.models import Project
from annotator.exchange.formats import files, speakers
from annotator.exchange.formats.decoding import clean_line
from annotator.exchange.formats.parsed_file import Options, ParsedFile, Source
from annotator.exchange.importing import restoring
from annotator.exchange.importing.plan import Mode
from annotator.exchange.importing.storing import import_corpora
from annotator.exchange.importing.summary import Imported
from annotator.lib.errors import Refused
from models_ml.errors import InputError
from models_ml.model import Progress
from models_ml.scenes import RESERVED, Character, Corpus, Scene


@dataclass(frozen=True)
class Choices:
    mode: Mode = Mode.GOLD
    annotator: str = ""
    options: Options = field(default_factory=Options)
    #: In place of `options`, by file name.
    per_file: Mapping[str, Options] = field(default_factory=dict)
    #: Each name, and the one it stands for.
    merges: Mapping[str, str] = field(default_factory=dict)
    scene_only: Sequence[str] = ()
    #: Each file is a work with a cast of its own.
    separate_casts: bool = False


@dataclass(frozen=True)
class Outcome:
    message: str
    counts: dict[str, Any]


class FileImport:
    """The files as read, with speakers that the cast already knows under their cast names."""

    def __init__(self, project: Project | None, sources: Iterable[Source], choices: Choices):
        self.choices = choices
        known = tuple(characters(project, merged_names=False)) if project else ()
        self.parsed_files = files.read(
            sources,
            replace(choices.options, cast=known),
            {name: replace(options, cast=known) for name, options in choices.per_file.items()},
        )
        listed = [member for parsed in self.parsed_files for member in parsed.corpus.cast]
        self.cast = [*listed, *known]
        self._cast_names = speakers.cast_names(listed, known)
        for parsed in self.parsed_files:
            if parsed.format in files.RAW:
                _use_cast_names(parsed, self._cast_names)

    @property
    def scenes(self) -> list[Scene]:
        return [scene for parsed in self.parsed_files for scene in parsed.corpus.scenes]

    @property
    def project_file(self) -> bytes:
        return next(
            (parsed.project_file for parsed in self.parsed_files if parsed.project_file), b""
        )

    def check(self) -> None:
        if failed := [f"{r.name}: {r.error}" for r in self.parsed_files if r.error]:
            more = [f"{len(failed) - 5} more files cannot be read."] if len(failed) > 5 else []
            raise InputError("\n".join(failed[:5] + more))
        choices = self.choices
        changed = choices.annotator or choices.merges or choices.scene_only
        if self.project_file and (
            len(self.parsed_files) > 1 or changed or choices.mode != Mode.GOLD
        ):
            raise Refused("A project file is a whole project. Import it alone, and as it is.")

    def corpora(self) -> list[Corpus]:
        """With the user's merges applied. A merged name stays on as an alias."""
        present = {name for scene in self.scenes for name in scene.names()}
        wanted = {
            clean_line(name): clean_line(target) for name, target in self.choices.merges.items()
        }
        merges = _followed(
            {
                found: self._cast_names.get(target.casefold(), target)
                for name, target in wanted.items()
                for found in self._find(name, present | {*wanted.values()})
            }
        )
        scene_only = {
            merges.get(found, found)
            for name in self.choices.scene_only
            for found in self._find(clean_line(name), present | {*merges.values()})
        }
        corpora = [speakers.rename(r.corpus, merges, scene_only) for r in self.parsed_files]
        local = {name for corpus in corpora for scene in corpus.scenes for name in scene.people}
        aliases = defaultdict(list)
        for name, target in merges.items():
            if target not in local | RESERVED and name.casefold() != target.casefold():
                aliases[target].append(name)
        cast = tuple(Character(name, tuple(others)) for name, others in aliases.items())
        return [*corpora, Corpus("", (), cast)]

    def _find(self, name: str, present: set[str]) -> set[str]:
        """The name as the scenes now have it: the reader may have changed its case, or found it in
        the cast."""
        if name in present:
            return {name}
        spellings = {name.casefold(), self._cast_names.get(name.casefold(), "").casefold()}
        if found := {each for each in present if each.casefold() in spellings}:
            return found
        raise Refused(f"Nobody in these files is called “{name}”.")

    def store(
        self,
        project: Project | str,
        progress: Progress,
        on_publish: Callable[[Outcome], None],
        *,
        trusted: bool = True,
    ) -> None:
        """For the arguments, see `import_corpora` and `restoring.restore`."""
        self.check()
        if isinstance(project, Project):
            project.check_writable()

        def restored(new: Project) -> None:
            manifest = restoring.check(self.project_file, None)
            counts = {"project": new.slug, "new_scenes": manifest.rows.get("scenes", 0)}
            on_publish(Outcome(f"Restored {manifest.summary()}.", counts))

        def imported(done: Imported) -> None:
            on_publish(Outcome(done.summary(), asdict(done)))

        if self.project_file:
            restoring.restore(
                project, self.project_file, progress, trusted=trusted, on_publish=restored
            )
        else:
            mode, annotator = self.choices.mode, self.choices.annotator
            import_corpora(project, self.corpora(), mode, annotator, progress, imported)

    def notes(self) -> list[str]:
        return [f"{parsed.name}: {note}" for parsed in self.parsed_files for note in parsed.notes]


def _use_cast_names(parsed: ParsedFile, names: Mapping[str, str]) -> None:
    found = speakers.count_lines(parsed.corpus.scenes)
    members = {name: names.get(name.casefold(), name) for name in found}
    speakers.respell(parsed, members, "Speakers were found in the cast")


def _followed(merges: Mapping[str, str]) -> dict[str, str]:
    """A to B and B to C send A to C."""
    steps = {name: target for name, target in merges.items() if name != target}
    followed = {}
    for name, target in steps.items():
        seen = {name}
        while target in steps:
            if target in seen:
                raise Refused(f"The merges of “{name}” go round in a circle.")
            seen.add(target)
            target = steps[target]
        if not target:
            raise Refused(f"Say who “{name}” is to be merged into.")
        followed[name] = target
    return followed
