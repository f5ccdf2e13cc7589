"""What an import added, in numbers and in words."""

from dataclasses import dataclass, field

from django.utils.text import get_text_list

from annotator.corpus import history


@dataclass
class Imported:
    project: str
    new_scenes: int = 0
    known_scenes: int = 0
    #: Those of the known scenes that it corrected, and those that are only read differently.
    corrected_scenes: int = 0
    reread_scenes: int = 0
    new_cast: int = 0
    labels: int = 0
    answers: int = 0
    #: Those of the answers that found no free slot.
    extra_answers: int = 0
    updated_cast: int = 0
    #: Scenes whose labels were to be final, but which have blank spans.
    left_open: int = 0
    #: Why no scene could be held out, if none could.
    no_dev: str = ""
    #: What it left as it was, though the files differ.
    remarks: list[str] = field(default_factory=list)
    #: What it did to the cast's groups, in sentences.
    groups: list[str] = field(default_factory=list)
    new_tags: int = 0

    def summary(self) -> str:
        counts = {
            "scene": self.new_scenes,
            "cast member": self.new_cast,
            "label": self.labels,
            "answer": self.answers,
            "tag": self.new_tags,
        }
        added = [history.count(number, noun) for noun, number in counts.items() if number]
        parts = [f"Imported {get_text_list(added, 'and')}."] if added else []
        if self.corrected_scenes:
            parts.append(f"Corrected {history.count(self.corrected_scenes, 'scene')}.")
        if self.updated_cast:
            parts.append(f"Updated {history.count(self.updated_cast, 'cast member')}.")
        parts = parts or ["Nothing new to import."]
        if others := self.known_scenes - self.corrected_scenes:
            parts.append(f"{history.count(others, 'scene was', 'scenes were')} already here.")
        if self.reread_scenes:
            scenes = history.count(self.reread_scenes, "scene reads", "scenes read")
            parts.append(
                f"{scenes} differently now. To apply that, import the file as an update (--update)."
            )
        if self.left_open:
            scenes = history.count(self.left_open, "scene has", "scenes have")
            parts.append(
                f"{scenes} spans that nobody has labelled yet, and will go to annotators with "
                "the other labels fixed."
            )
        if self.extra_answers:
            extras = history.count(self.extra_answers, "answer is", "answers are")
            parts.append(
                f"{extras} kept as extra, in scenes that had enough. "
                "To count extras, raise “Annotators for each scene” in the settings."
            )
        return " ".join([*parts, *self.remarks, self.no_dev]).strip()
