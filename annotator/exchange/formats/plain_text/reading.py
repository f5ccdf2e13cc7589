from annotator.exchange.formats.paragraphs import Paragraph, Role
from annotator.exchange.formats.parsed_file import ParsedFile


def read(text: str, parsed: ParsedFile) -> list[Paragraph]:
    pairs = [(n, *line.strip().rpartition(": ")[::2]) for n, line in enumerate(text.split("\n"), 1)]
    return [Paragraph(n, Role.SPEECH, said, label) for n, label, said in pairs if said]
