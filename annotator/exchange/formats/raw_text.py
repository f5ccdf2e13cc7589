"""The steps that all raw text takes, from its reader's paragraphs to a corpus."""

from annotator.exchange.formats import segmentation, speaker_labels
from annotator.exchange.formats.paragraphs import Paragraph, Role
from annotator.exchange.formats.parsed_file import ParsedFile
from models_ml.scenes import Character, Corpus


def corpus(
    paragraphs: list[Paragraph], parsed: ParsedFile, cast: tuple[Character, ...] = ()
) -> Corpus:
    _name_speakers(paragraphs)
    return Corpus(parsed.stem, segmentation.build(paragraphs, parsed), cast)


def _name_speakers(paragraphs: list[Paragraph]) -> None:
    labelled = [p for p in paragraphs if p.role == Role.SPEECH and p.label and not p.speakers]
    labels = speaker_labels.without_asides(paragraph.label for paragraph in labelled)
    names = speaker_labels.split_labels(name for name, _ in labels.values())
    for paragraph in labelled:
        name, aside = labels[paragraph.label]
        paragraph.speakers = names[name]
        if aside:
            paragraph.source = paragraph.as_written
            paragraph.text = f"{aside} {paragraph.text}".strip()
