"""How a paragraph of a Word document looks: by its own settings, over those of its styles."""

import re
from dataclasses import dataclass
from functools import lru_cache
from xml.etree.ElementTree import Element

from defusedxml import ElementTree

#: Such as {"ind.left": "720", "caps": ""}.
Settings = dict[str, str]

_LENGTH = re.compile(r"(-?\d{1,6}(?:\.\d{1,9})?)(pt|in|cm|mm)?")
_TWIPS = {None: 1, "pt": 20, "in": 1440, "cm": 567, "mm": 56.7}
_DEEPEST_STYLE = 20


@dataclass(frozen=True, slots=True)
class Look:
    """Lengths are in twentieths of a point."""

    style: str = ""
    left: int = 0
    first_line: int = 0
    alignment: str = ""
    before: int = 0
    after: int = 0
    #: It keeps no space to a paragraph of the same style.
    close: bool = False

    def gap_to(self, below: "Look") -> int:
        return 0 if self.close and self.style == below.style else max(self.after, below.before)


class Styles:
    def __init__(self, xml: bytes) -> None:
        root = ElementTree.fromstring(xml)
        styles = {value(style, "styleId"): style for style in root.iterfind("{*}style")}
        self._defaults = _settings(root.find("{*}docDefaults/{*}pPrDefault/{*}pPr"))
        self._usual = ""
        self._settings: dict[str, Settings] = {}
        own = {
            key: _settings(style.find("{*}pPr")) | _settings(style.find("{*}rPr"))
            for key, style in styles.items()
        }
        bases = {key: value(style.find("{*}basedOn")) for key, style in styles.items()}
        for key, style in styles.items():
            if value(style, "type") == "paragraph" and value(style, "default") in ("1", "true"):
                self._usual = key
            settings, base = own[key], bases[key]
            for _ in range(_DEEPEST_STYLE):
                settings, base = own.get(base, {}) | settings, bases.get(base, "")
            self._settings[key] = settings

    def of_paragraph(self, paragraph: Element) -> Look:
        own = _settings(paragraph.find("{*}pPr"))
        style = own.get("pStyle", self._usual)
        found = self._defaults | self._settings.get(style, {}) | own
        return Look(
            style,
            left=_twips(found.get("ind.left") or found.get("ind.start")),
            first_line=_twips(found.get("ind.firstLine")) - _twips(found.get("ind.hanging")),
            alignment=found.get("jc", ""),
            before=_twips(found.get("spacing.before")),
            after=_twips(found.get("spacing.after")),
            close=is_on(found.get("contextualSpacing")),
        )

    def of_run(self, run: Element, paragraph: Element) -> Settings:
        first = paragraph[0] if len(paragraph) else paragraph
        style = value(first.find("{*}pStyle")) or self._usual
        own = _settings(run.find("{*}rPr"))
        return self._settings.get(style, {}) | self._settings.get(own.get("rStyle", ""), {}) | own


def name_of(node: Element) -> str:
    """Without the namespace, of which Word has two. A formula's or a drawing's has no name."""
    return _local_name(node.tag)


@lru_cache(maxsize=1024)
def _local_name(tag: str) -> str:
    space, _, name = tag.rpartition("}")
    return name if "wordprocessingml" in space or name == "Fallback" else ""


def value(node: Element | None, attribute: str = "val") -> str:
    return "" if node is None else node.get(f"{node.tag.rpartition('}')[0]}}}{attribute}", "")


def is_on(setting: str | None) -> bool:
    return setting not in (None, "0", "false", "off")


def _settings(properties: Element | None) -> Settings:
    found: Settings = {}
    for node in () if properties is None else properties:
        name = name_of(node)
        if name in ("ind", "spacing"):
            found |= {f"{name}.{key.rpartition('}')[2]}": text for key, text in node.items()}
        elif name in ("pStyle", "rStyle", "jc", "contextualSpacing", "caps", "vanish"):
            found[name] = value(node)
    return found


def _twips(length: str | None) -> int:
    match = _LENGTH.fullmatch(length or "")
    return round(float(match[1]) * _TWIPS[match[2]]) if match else 0
