"""The words inside a TEI element, spaced and broken into lines as they would be printed."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from annotator.exchange.formats.decoding import clean_line

#: What the editor or the printer added, or the author took back.
UNSPOKEN = {"note", "fw", "del", "surplus", "figure", "spanGrp", "linkGrp", "interpGrp", "index"}
DIRECTIONS = {"stage", "incident", "kinesic", "vocal", "camera", "view", "sound", "caption", "tech"}
SPEECHES = {"sp", "u"}
_BLOCKS = {"p", "ab", "s", "item", "desc", "forename", "surname", "roleName", "nameLink", "addName"}
#: Of the alternatives in a <choice> or an <app>; without one of these, the first is taken.
_CHOSEN = {"corr", "reg", "expan", "lem"}
#: XML cannot hold these characters. Glue swallows the file's own white space on either side.
_GLUE, _SPACE, _BREAK = "\x01", "\x02", "\x03"
_GLUED = re.compile(rf" ?{_GLUE}[ {_GLUE}]*+")
_CLITIC = re.compile(r"(?i)n['’]t|['’](?:s|m|re|ve|ll|d)")
_BRACKETED = re.compile(r"[(\[]([^()\[\]]*)[)\]]\.?")
_ROUND = str.maketrans("[]", "()")


class Printer:
    def __init__(self, root: Element) -> None:
        #: Folger writes each space as <c> </c>, and other white space then means nothing.
        self._spaces_marked = any(not (c.text or "").strip() for c in root.iter("c"))

    def lines(self, element: Element) -> str:
        text = _GLUED.sub("", " ".join("".join(self._inside(element)).split()))
        lines = map(clean_line, text.replace(_SPACE, " ").split(_BREAK))
        return "\n".join(filter(None, lines))

    def line(self, element: Element | None) -> str:
        return "" if element is None else self.lines(element).replace("\n", " ")

    def _inside(self, element: Element) -> Iterator[str]:
        yield element.text or ""
        for child in element:
            if child.tag in DIRECTIONS and element.tag in DIRECTIONS:
                yield from self._inside(child)
            elif child.tag == "seg" and element.tag == "u":
                yield from (" ", *self._inside(child), " ")
            else:
                yield from self._pieces(child)
            yield child.tail or ""

    def _pieces(self, element: Element) -> Iterator[str]:
        match element.tag:
            case tag if tag in UNSPOKEN or tag in SPEECHES or tag == "speaker":
                pass
            case tag if tag in DIRECTIONS or tag in ("head", "label"):
                yield _bracketed(self.line(element))
            case "choice" | "app" if len(element):
                chosen = next((each for each in element if each.tag in _CHOSEN), element[0])
                yield from self._pieces(chosen)
            case "lb" | "pb" | "cb" if element.get("break") == "no":
                yield _GLUE
            case "lb" | "pause" | "space":
                yield _SPACE
            case "milestone" if element.get("ana") in ("#verse", "#short"):
                yield _BREAK
            case "c" if not (element.text or "").strip():
                yield _SPACE
            case "w" | "pc":
                yield self._word(element)
            case "l" | "lg":
                yield from (_BREAK, *self._inside(element), _BREAK)
            case tag if tag in _BLOCKS:
                yield from (_SPACE, *self._inside(element), _SPACE)
            case _:
                yield from self._inside(element)

    def _word(self, element: Element) -> str:
        text, join = "".join(self._inside(element)).strip(), element.get("join", "")
        left = self._spaces_marked or join in ("left", "both")
        right = self._spaces_marked or join in ("right", "both")
        if element.tag == "pc" and not join and text != '"':
            opens = text in tuple("([¿¡„“‘«")
            left, right = left or not opens, right or opens or text == "-"
        left = left or _CLITIC.fullmatch(text) is not None
        return f"{_GLUE if left else ' '}{text}{_GLUE if right else ' '}"


def _bracketed(direction: str) -> str:
    whole = _BRACKETED.fullmatch(direction := direction.lstrip(", "))
    words = (whole[1] if whole else direction).translate(_ROUND).strip()
    return f"{_SPACE}[{words}]{_SPACE}" if words else ""
