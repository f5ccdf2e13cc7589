"""HTML elements as lines of text, set out as a browser would."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from selectolax.lexbor import LexborNode

_BLOCKS = frozenset(
    "p div h1 h2 h3 h4 h5 h6 blockquote pre ul ol li dl dt dd table caption tr td th center "  # noqa: SIM905
    "section article main header footer aside figure figcaption address form fieldset details "
    "summary hgroup hr".split()
)
_LEVELS = {f"h{level}": level for level in range(1, 7)}
#: Classes, as editions of plays, screenplays and poems use them.
_VERSE = re.compile(r"(?i)(?:^| )(?:l|line|verse|i\d+)(?: |$)")
_DIRECTION = re.compile(
    r"(?i)(?:^|[ :])(?:scenedesc|stage[-_]?(?:dir(?:ection)?s?)?|regie|didascalie)(?: |$)"
)
_ABOVE_SPEECH = re.compile(r"(?i)(?:^| )(?:character|speaker|parenthetical)(?: |$)")
_KEEPS_SPACE = re.compile(r"(?i)white-space: ?(?:pre|break-spaces)")
_SPACES = re.compile(r"[ \t\n\f\r]+")
_STEP, _DEEPEST = 4, 40
#: In lines. A small table with a longer cell lays out the page.
_LONGEST_CELL = 15


@dataclass(slots=True)
class Line:
    text: str
    #: Of a heading, from 1.
    level: int = 0
    #: All its words are in links.
    link: bool = False


class _Context(NamedTuple):
    """What an element hands down to all that is in it."""

    indent: int = 0
    level: int = 0
    link: bool = False
    typed: bool = False
    #: Inside a cell, which has to stay on its row's line.
    flat: bool = False
    #: Inside one speech, which no blank line may part.
    tight: bool = False
    direction: bool = False


def lines(roots: list[LexborNode]) -> list[Line]:
    quotations = [node for root in roots for node in root.css("blockquote")]
    writer = _Writer(quotes_speech=sum(map(_is_under_name, quotations)) > 1)
    # A stack in place of recursion, since unclosed tags nest thousands deep.
    stack = [writer.element(root, _Context()) for root in reversed(roots)]
    while stack:
        if child := next(stack[-1], None):
            stack.append(writer.element(*child))
        else:
            stack.pop()
    writer.end_line()
    return writer.lines


class _Writer:
    def __init__(self, *, quotes_speech: bool) -> None:
        self.lines: list[Line] = []
        self.pieces: list[str] = []
        #: Where the open line's first word stands, once it has one.
        self.context: _Context | None = None
        #: The next line belongs right under the last.
        self.attached = False
        #: The page sets speeches as quotations, and so its directions in italics.
        self.quotes_speech = quotes_speech
        self.layout_tables: dict[int, bool] = {}

    def element(self, node: LexborNode, outer: _Context) -> Iterator[tuple[LexborNode, _Context]]:
        """Writes the node, and yields each child element at the moment that it is to be written."""
        tag, classes = node.tag or "", node.attributes.get("class") or ""
        if tag == "br":
            self._break(outer)
            return
        context = self._inside(node, outer)
        block = tag in _BLOCKS
        row = context.flat and not outer.flat
        gap = not (outer.tight or row or tag in ("li", "dd") or _VERSE.search(classes))
        if block and classes == "parenthetical":
            gap = False
            if not self.context and self.lines and not self.lines[-1].text:
                self.lines.pop()
        if tag == "blockquote" and self.quotes_speech and _is_under_name(node) and not outer.flat:
            context = context._replace(tight=True)
            self.end_line()
            self.attached = True
        elif block:
            self._part(outer, gap=gap)
        if tag == "hr" and not outer.flat:
            self.write("-----", outer)
        bracket = not outer.direction and self._needs_brackets(node, classes)
        context = context._replace(direction=True) if bracket else context
        self.write("[" * bracket, context)
        for child in node.iter(include_text=True):
            if child.is_text_node:
                self.write("" if row else child.text_content or "", context)
            elif child.is_element_node:
                yield child, context
                if row:
                    self.pieces.append("\t")
        if bracket:
            self._close_bracket()
        if tag == "td" and "z3998:persona" in _epub_type(node):
            self.write(":", context)  # No other mark of a speaker is so sure to be read as one.
        if block and (tag == "dt" or _ABOVE_SPEECH.search(classes)) and not outer.flat:
            self.attached = self.end_line()
        elif block:
            self._part(outer, gap=gap or (tag == "dd" and not outer.tight))

    def _inside(self, node: LexborNode, outer: _Context) -> _Context:
        tag, attributes = node.tag, node.attributes
        if tag == "pre" or _KEEPS_SPACE.search(attributes.get("style") or ""):
            return outer._replace(typed=not outer.flat)
        if tag in ("blockquote", "dd"):
            return outer._replace(indent=min(outer.indent + _STEP, _DEEPEST))
        if tag in _LEVELS:
            return outer._replace(level=_LEVELS[tag])
        if tag == "a":
            return outer._replace(link="href" in attributes)
        if tag == "tr" and node.parent and len(list(node.iter())) > 1:
            return outer._replace(flat=not self._lays_out_page(node.parent))
        return outer

    def _lays_out_page(self, rows: LexborNode) -> bool:
        if rows.mem_id not in self.layout_tables:
            self.layout_tables[rows.mem_id] = _lays_out_page(rows)
        return self.layout_tables[rows.mem_id]

    def _needs_brackets(self, node: LexborNode, classes: str) -> bool:
        """Whether it is a stage direction that only its markup shows to be one."""
        if not _DIRECTION.search(f"{classes} {_epub_type(node)}"):
            only = _only_child(node) if self.quotes_speech and node.tag in _BLOCKS else None
            if not (only and only.tag in ("i", "em")):
                return False
        if any(child.tag in _BLOCKS for child in node.iter()):
            return False
        before = next((piece for piece in reversed(self.pieces) if piece.strip()), "")
        opened = before.rstrip().endswith(("[", "("))
        return not opened and node.text(strip=True)[:1] not in ("[", "(", "")

    def _close_bracket(self) -> None:
        if self.context:
            while not self.pieces[-1].strip():
                self.pieces.pop()
            self.pieces[-1] = self.pieces[-1].rstrip() + "] "
        else:
            next(line for line in reversed(self.lines) if line.text).text += "]"

    def write(self, text: str, context: _Context) -> None:
        for index, piece in enumerate(text.split("\n") if context.typed else [text]):
            if index:
                self._break(context)
            self.pieces.append(piece if context.typed else _SPACES.sub(" ", piece))
            if piece.strip():
                self.context = self.context or context
                if self.context.link and not context.link and any(map(str.isalnum, piece)):
                    self.context = self.context._replace(link=False)

    def _break(self, context: _Context) -> None:
        if context.flat or context.level:
            self.pieces.append(" ")
        elif not self.end_line() and not context.tight:
            self.lines.append(Line(""))

    def _part(self, context: _Context, *, gap: bool) -> None:
        if context.flat:
            self.pieces.append(" ")
            return
        self.end_line()
        if gap and not self.attached and self.lines and self.lines[-1].text:
            self.lines.append(Line(""))

    def end_line(self) -> bool:
        """Whether there was one."""
        text, context = "".join(self.pieces), self.context
        self.pieces, self.context = [], None
        if not context:
            return False
        if not context.typed:
            cells = (re.sub(" +", " ", cell).strip(" ") for cell in text.split("\t"))
            text = " " * context.indent + re.sub(r"^\[ ", "[", "\t".join(cells))
        self.lines.append(Line(text.replace("\xa0", " ").rstrip(), context.level, context.link))
        self.attached = False
        return True


def _epub_type(node: LexborNode) -> str:
    """What an e-book says that the element is."""
    return node.attributes.get("epub:type") or ""


def _only_child(node: LexborNode) -> LexborNode | None:
    children = [child for child in node.iter(include_text=True) if _shows(child)]
    return children[0] if len(children) == 1 else None


def _shows(node: LexborNode) -> bool:
    return node.is_element_node or (node.is_text_node and bool((node.text_content or "").strip()))


def _is_under_name(quotation: LexborNode) -> bool:
    """<b>ADA</b><blockquote>, perhaps with an anchor around the name."""
    above = quotation.prev
    while above and not _shows(above):
        above = above.prev
    if above and above.tag == "a":
        above = _only_child(above)
    return above is not None and above.tag in ("b", "strong") and len(above.text()) <= 60


def _lays_out_page(rows: LexborNode) -> bool:
    cells = [cell for row in rows.iter() for cell in row.iter()]
    if len(list(rows.iter())) > 5:
        return any(child.tag in ("table", "pre") for cell in cells for child in cell.iter())
    return any(
        cell.css_first("table, pre, h1, h2, h3") or len(cell.css("br, p, div")) > _LONGEST_CELL
        for cell in cells
    )
