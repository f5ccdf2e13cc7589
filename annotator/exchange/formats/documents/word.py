from defusedxml import ElementTree

from annotator.exchange.formats.parsed_file import ParsedFile
from annotator.exchange.formats.zip_files import opened

_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_WORD_BREAKS = {f"{_WORD}tab": "\t", f"{_WORD}br": "\n", f"{_WORD}noBreakHyphen": "-"}


def text(data: bytes, parsed: ParsedFile) -> str:
    """A Word document's paragraphs as lines, and its table rows as tab-separated lines."""
    with opened(data) as container:
        pieces: list[str] = []
        cells = settings = 0
        with container.open("word/document.xml") as file:
            for event, node in ElementTree.iterparse(file, ("start", "end")):
                step = 1 if event == "start" else -1
                cells += step * (node.tag == f"{_WORD}tc")
                settings += step * (node.tag == f"{_WORD}pPr")  # Its tabs are tab stops.
                if event == "start" or settings:
                    continue
                if node.tag == f"{_WORD}t":
                    pieces.append(node.text or "")
                elif node.tag in (f"{_WORD}p", f"{_WORD}tr"):
                    pieces.append(" " if cells else "\n")
                elif node.tag == f"{_WORD}tc":
                    pieces.append("\t")
                else:
                    pieces.append(_WORD_BREAKS.get(node.tag, ""))
                node.clear()
    return "".join(pieces)
