"""Tables of dialogue: a row for each turn, with its text and perhaps speaker, scene and episode."""

import re
import unicodedata
from collections.abc import Mapping

from annotator.exchange.formats.decoding import clean_line
from annotator.exchange.formats.paragraphs import Paragraph, Role
from annotator.exchange.formats.parsed_file import ParsedFile, at_line
from annotator.exchange.formats.rows import HEAD, Row, Sheet, heading_key
from models_ml.errors import InputError

#: The usual headings for each role, the likeliest first.
HEADINGS = {
    "text": "text utterancetext dialoguetext linetext spokenwords spokentext utterance dialogue "
    "dialog transcript transcription speech line lines sentence message content words quote says "
    "said body texte texto testo tekst 台词 セリフ",
    "speaker": "speaker speakers speakername character charactername characters who name person "
    "participant speakerid speakerlabel actor role author sender from user talker "
    "sprecher locuteur personnage hablante personaje 说话人 話者",
    "scene": "scene sceneid scenenumber sceneno scenenum scenename scenetitle conversationid "
    "conversation dialogueid dialogid szene scène escena 场景",
    "episode": "episode episodeid episodenumber episodeno episodenum ep episodename episodetitle "
    "folge épisode episodio",
    "act": "act actnumber actno",
    "season": "season seasonid seasonnumber seasonno series",
}
ROLES = ("speaker", "text", "scene", "episode")
_RANKS = {role: {key: n for n, key in enumerate(keys.split())} for role, keys in HEADINGS.items()}
#: What R, pandas, SQL and Excel write into an empty cell. By exact case, since "Nan" is a name.
_MISSING = {"NA", "<NA>", "NaN", "nan", "NULL", "null", "#N/A", "N/A", "n/a", "\\N"}

Columns = dict[str, int]


def heading_score(cells: list[str], chosen: Mapping[str, str]) -> int:
    """How well a row would do as the heading row: 0 if it names no text column."""
    keys = {heading_key(cell) for cell in cells[:200]} - {""}
    roles = {role for role, ranks in _RANKS.items() if not keys.isdisjoint(ranks)}
    roles |= {role for role, name in chosen.items() if heading_key(name) in keys and _named(name)}
    numbered = bool(chosen.get("text")) and not _named(chosen["text"])
    return len(roles) if "text" in roles or (numbered and len(roles) > 1) else 0


def _named(choice: str) -> bool:
    return not re.fullmatch(r"[0-9]{1,4}", choice)


def read(sheets: list[Sheet], parsed: ParsedFile) -> list[Paragraph]:
    chosen = parsed.options.columns
    if unknown := chosen.keys() - set(ROLES):
        raise InputError(f'A column can be the {", ".join(ROLES)}, but not "{min(unknown)}".')
    headers = [_header(sheet, chosen) for sheet in sheets]
    usable = [(s, h) for s, h in zip(sheets, headers, strict=True) if h is not None]
    if not usable:
        first = max(sheets[0].rows[:HEAD], key=_width).cells if sheets and sheets[0].rows else []
        parsed.headings = [clean_line(cell)[:80] for cell in first[:50]]
        if not chosen.get("text") or _named(chosen["text"]):
            wanted = chosen.get("text") or "text"
            raise InputError(
                f'No column is called "{wanted}". Choose the one that holds the text: '
                f"{', '.join(f'“{cell}”' for cell in parsed.headings) or 'the table is empty'}."
            )
        usable = [(sheet, -1) for sheet in sheets]
    found = []
    for sheet, header in zip(sheets, headers, strict=True):
        if header is None and usable[0][1] >= 0:
            parsed.notes.count("Sheets without a text column were left out", example=sheet.name)
    for sheet, header in usable:
        episode = f"{parsed.stem} {clean_line(sheet.name)}" if len(usable) > 1 else ""
        try:
            found += _paragraphs(sheet, header, episode, parsed)
        except InputError as error:
            raise InputError(f"Sheet {sheet.name}: {error}" if episode else error) from None
    return found


def _width(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row.cells)


def _header(sheet: Sheet, chosen: Mapping[str, str]) -> int | None:
    head = sheet.rows[:HEAD]
    scores = [heading_score(row.cells, chosen) for row in head]
    if not any(scores):
        return None
    best = scores.index(max(scores))
    # A lone match is a title ("Transcript") or somebody's line, unless it heads the whole table.
    wider = sum(_width(row) > _width(head[best]) for row in head)
    titled = _width(head[best]) == 1 and wider > len(head) / 2 and len(head[best].cells) > 1
    below_data = any(_width(row) >= _width(head[best]) > 1 for row in head[:best])
    return None if scores[best] == 1 and (titled or below_data) else best


def _columns(headings: list[str], rows: list[Row], parsed: ParsedFile) -> Columns:
    keys = [heading_key(cell) for cell in headings]
    width = max(len(row.cells) for row in [Row(0, headings), *rows[:HEAD]])
    columns: Columns = {}
    for role, choice in parsed.options.columns.items():
        if choice and _named(choice) and choice in headings:
            columns[role] = headings.index(choice)
        elif choice and _named(choice) and heading_key(choice) in keys:
            columns[role] = keys.index(heading_key(choice))
        elif choice and not _named(choice) and 0 < int(choice) <= width:
            columns[role] = int(choice) - 1
        elif choice:
            raise InputError(f'There is no column "{choice}" for the {role}.')
    for role, ranks in _RANKS.items():
        if role in parsed.options.columns:
            continue
        found = [n for n, key in enumerate(keys) if key in ranks and n not in columns.values()]
        if role == "text":  # "Line" and "Utterance" often hold a number.
            found = [n for n in found if _has_words(rows, n)] or found
        found.sort(key=lambda n: ranks[keys[n]])
        if len(found) > 1 and keys[found[0]] == keys[found[1]]:
            raise InputError(
                f'Columns {found[0] + 1} and {found[1] + 1} are both called "{headings[found[0]]}".'
                f" Choose the one for the {role} by its number."
            )
        if found:
            columns[role] = found[0]
    if "text" not in columns:
        raise InputError("Choose the column that holds the text.")
    return columns


def _has_words(rows: list[Row], column: int) -> bool:
    return any(any(map(str.isalpha, row.cell(column))) for row in rows[:200])


def _paragraphs(
    sheet: Sheet, header: int, default_episode: str, parsed: ParsedFile
) -> list[Paragraph]:
    rows = sheet.rows[header + 1 :]
    headings = [clean_line(cell) for cell in sheet.rows[header].cells] if header >= 0 else []
    parsed.headings = [cell[:80] for cell in headings[:50]] or parsed.headings
    columns = _columns(headings, rows, parsed)
    parsed.columns = {
        role: Row(0, headings).cell(n) or str(n + 1) for role, n in columns.items() if role in ROLES
    }
    for row in sheet.rows[: max(header, 0)]:
        parsed.notes.count(
            "Rows above the headings were left out", row.line, clean_line(row.cells[0])
        )
    if unused := [cell for n, cell in enumerate(headings) if cell and n not in columns.values()]:
        parsed.notes.add(f"These columns were not used: {', '.join(unused)[:300]}")
    if sheet.delimiter and headings:
        rows = _checked(rows, headings, columns, sheet.delimiter, parsed)

    found: list[Paragraph] = []
    current = None
    seen = set()
    spellings: dict[str, str] = {}
    place = {"season": "", "episode": "", "act": "", "scene": ""}
    for row in rows:
        cells = {role: clean_line(row.cell(index)) for role, index in columns.items()}
        if len(cells) > 1 and all(
            value == Row(0, headings).cell(columns[role]) for role, value in cells.items()
        ):
            parsed.notes.count("Repeated heading rows were left out", row.line)
            continue
        if not any(map(str.isalnum, "".join(cells.values()))) and "--" in cells["text"]:
            continue  # A ruled line.
        for role in [role for role, value in cells.items() if value in _MISSING]:
            parsed.notes.count("Marks of a missing value were read as empty", row.line, cells[role])
            cells[role] = ""
        # An empty cell is a merged one, or was left blank to mean "as above".
        for role in place.keys() & cells.keys():
            if cells[role]:
                place[role] = spellings.setdefault(*_spelling(cells[role]))
        if not cells["text"]:
            parsed.notes.count("Rows without text were left out", row.line)
            continue
        episode = _episode(place["season"], place["episode"], parsed) or default_episode
        scene = ".".join(filter(None, (place["act"], place["scene"])))
        if current != (episode, scene):
            if (episode, scene) in seen:
                message = "Rows that return to an earlier scene start a new one"
                parsed.notes.count(message, row.line, scene or episode)
            seen.add(current := (episode, scene))
            found.append(Paragraph(row.line, Role.HEADING, "", title=scene, episode=episode))
        label = cells.get("speaker", "").rstrip(":： ")
        if "speaker" in columns and not label:
            parsed.notes.count("Rows without a name have no speaker", row.line)
        if heading_key(label) in {"stagedirection", "stagedirections", "scenedirections"}:
            found.append(Paragraph(row.line, Role.DIRECTION, cells["text"]))
        else:
            found.append(Paragraph(row.line, Role.SPEECH, cells["text"], label))
    return found


def _spelling(cell: str) -> tuple[str, str]:
    """A key under which "Pilot", "PILOT" and "Pilot." are one, and the label itself."""
    label = re.sub(r"^(\d+)\.0$", r"\1", unicodedata.normalize("NFKC", cell))[:80]
    label = label.rstrip(". ") or label
    return label.casefold(), label


def _episode(season: str, episode: str, parsed: ParsedFile) -> str:
    if season:
        return f"season {season} episode {episode}" if episode else f"season {season}"
    # A bare number says nothing once several files share a project.
    return f"{parsed.stem} episode {episode}" if episode.isdigit() else episode


def _checked(
    rows: list[Row], headings: list[str], columns: Columns, delimiter: str, parsed: ParsedFile
) -> list[Row]:
    """Catch the two ways in which bad quoting moves text into the wrong cell."""
    width, text, speaker = len(headings), columns["text"], columns.get("speaker")
    while not headings[width - 1] and width - 1 > max(columns.values()):
        if any(row.cell(width - 1).strip() for row in rows):
            break
        width -= 1
    names = {row.cell(speaker).strip() for row in rows} - {""}
    checked = []
    for row in rows:
        for swallowed in row.cell(text).split("\n")[1:]:
            cells = Row(0, swallowed.split(delimiter))
            if len(cells.cells) >= width and cells.cell(speaker).strip() in names:
                raise at_line(row.line, "a quotation mark opens here and swallows the next rows.")
        if any(map(str.strip, row.cells[width:])):
            if text != width - 1:
                raise at_line(
                    row.line,
                    f"there are {len(row.cells)} cells under {width} headings. "
                    f"Put text that contains {delimiter!r} in double quotes.",
                )
            parsed.notes.count("Cells beyond the last heading were joined to the text", row.line)
            row = Row(row.line, [*row.cells[:text], delimiter.join(row.cells[text:])])
        checked.append(row)
    return checked
