"""What an import added, in numbers and in words."""

from dataclasses import dataclass

from django.utils.text import get_text_list

from annotator.corpus import history


@dataclass
class Imported:
    project: str
    new_scenes: int = 0
    known_scenes: int = 0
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

    def summary(self) -> str:
        counts = {
            "scene": self.new_scenes,
            "cast member": self.new_cast,
            "label": self.labels,
            "answer": self.answers,
        }
        added = [history.count(number, noun) for noun, number in counts.items() if number]
        parts = [f"Imported {get_text_list(added, 'and')}."] if added else []
        if self.updated_cast:
            parts.append(f"Updated {history.count(self.updated_cast, 'cast member')}.")
        parts = parts or ["Nothing new to import."]
        if self.known_scenes:
            known = history.count(self.known_scenes, "scene was", "scenes were")
            parts.append(f"{known} already here.")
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
        return " ".join([*parts, self.no_dev]).strip()
