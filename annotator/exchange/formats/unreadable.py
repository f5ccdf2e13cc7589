"""Kinds of file that are recognised but not read. Each is refused by name, with what to do."""

import re
from typing import NoReturn

from annotator.exchange.formats.parsed_file import ParsedFile
from models_ml.errors import InputError

_AS_TABLE = "a table with a speaker and a text column"
_BY_FIRST_BYTES = {
    rb"\{\\rtf": "an RTF document. Save it as plain text or DOCX",
    rb"\xd0\xcf\x11\xe0": "an old or password-protected Office file. Save it as DOCX, XLSX or CSV",
    rb"\x1f\x8b": "compressed with gzip. Unpack it first",
    rb"7z\xbc\xaf|Rar!\x1a|\xfd7zXZ|BZh\d1AY|.{257}ustar[\0 ][0 ]": (
        "packed with 7-Zip, RAR, xz, bzip2 or tar. Unpack it first"
    ),
    rb"PK.{28}mimetype.{0,60}epub": "an EPUB book. Convert it to plain text, as Calibre can",
    rb"PK.{28}mimetype.{0,80}opendocument": (
        "an OpenDocument file (ODT or ODS). Save it as DOCX, XLSX or CSV"
    ),
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|\0...ftyp(?:heic|avif)": (
        "an image, not a text file. Turn it into text with an OCR program first"
    ),
    rb"RIFF....(?:WAVE|AVI )|ID3[\2-\4]|\xff[\xf2\xf3\xfb]|OggS\0|fLaC[\0\x80]|\0...ftyp"
    rb"|\x1aE\xdf\xa3|NIST_1A": (
        "a sound or video recording, not a text file. Import its transcript or its subtitles"
    ),
    rb"PAR1\x15|ARROW1\0|SQLite format 3\0": "a Parquet, Arrow or SQLite file. Export it as CSV",
}
_BY_ROOT = {
    "basic-transcription": "an EXMARaLDA transcription. Export it as ELAN (.eaf) or TEI",
    "segmented-transcription": "an EXMARaLDA transcription. Export it as ELAN (.eaf) or TEI",
    "contribution-transcription": "a FOLKER transcription. Export it as ELAN (.eaf) or TEI",
    "Trans": "a Transcriber file. Import it into ELAN, and save it there as .eaf",
    "FinalDraft": "a Final Draft script. Save it as “Text with Layout” or PDF",
    "tt": "a TTML subtitle file. Convert it to WebVTT or SRT, as Subtitle Edit can",
    "XMI": "a UIMA XMI file. Export it from INCEpTION as CoNLL-2012 or plain text",
    "CHAT": "TalkBank's XML. Import the transcript's CHAT (.cha) file instead",
    "Workbook": "an Excel 2003 XML workbook. Save it as XLSX",
    "wordDocument": "a Word 2003 XML document. Save it as DOCX",
}
_BY_FIRST_LINE = {
    r'File type = "ooTextFile': (
        "a Praat TextGrid. Import it into ELAN, and save it there as .eaf, with a tier for each "
        "speaker"
    ),
    r"#FORMAT=WebAnno": "a WebAnno TSV file. Export it from INCEpTION as CoNLL-2012 or plain text",
    r"\\documentclass\b|\\begin\{document\}": "LaTeX source. Import the PDF that it makes",
    r"<SAMI>|Scenarist_SCC": "a SAMI or SCC caption file. Convert it to WebVTT or SRT",
    r"\\_sh v\d": "a Toolbox file. Import it into ELAN, and save it there as .eaf",
}
_TIME = r"\d+(?:\.\d+)?"
_BY_MOST_LINES = {
    r"T\d+ \S+ \d+ \d+[ ;].*|[RE]\d+ \S+(?: \w+:[TE]\d+)*|[AMN#]\d+ \S+ [TER]\d+.*"
    r"|\* \w+(?: T\d+)+": (
        "a brat annotation file, which holds no dialogue. Import the .txt file beside it"
    ),
    rf"(?:SPEAKER \S+ \d+ {_TIME} {_TIME}|SPKR-INFO \S+ \d+) .*": (
        "an RTTM file, which says who speaks when, but not what. Import a transcript with both"
    ),
    rf"[\w.-]+ [AB\d] {_TIME} {_TIME} \S+(?: {_TIME})?": (
        f"a CTM file of timed words. Import the recogniser's JSON or subtitles, or {_AS_TABLE}"
    ),
    r"[\w.-]+ (?:[AB]|\d+) \S+ \d+\.\d+ \d+\.\d+(?: .*)?": (
        f"an STM transcript. Save it as {_AS_TABLE}"
    ),
    r"\{\d+\}\{\d*\}.*": "a MicroDVD subtitle file. Convert it to SRT, as Subtitle Edit can",
}
_TEXT_SUFFIXES = re.compile(
    r"\.(?:te?xt|asc|utf8|md|markdown|log|docx|docm|pdf|[sx]?html?|mht(?:ml)?|transcript|script)"
)


def refuse_bytes(data: bytes) -> None:
    for mark, advice in _BY_FIRST_BYTES.items():
        if re.match(mark, data, re.DOTALL):
            raise InputError(f"This is {advice}.")


def refuse_xml(root: str) -> NoReturn:
    other = (
        f"an XML file of a kind that is not read (<{root[:40]}>). Convert it to TEI, with <sp> "
        f"for each speech, or to {_AS_TABLE}"
    )
    raise InputError(f"This is {_BY_ROOT.get(root, other)}.")


def refuse_text(lines: list[str]) -> None:
    """Takes the first lines that are not empty, cleaned."""
    lines = [line for line in lines if not line.startswith(("%", ";;"))]
    for mark, advice in _BY_FIRST_LINE.items():
        if lines and re.match(mark, lines[0]):
            raise InputError(f"This is {advice}.")
    for shape, advice in _BY_MOST_LINES.items():
        if sum(bool(re.fullmatch(shape, line)) for line in lines[:50]) > 0.8 * len(lines[:50]):
            raise InputError(f"This is {advice}.")


def doubt_suffix(parsed: ParsedFile) -> None:
    """For a file that is read as a transcript because it is nothing else."""
    is_extension = re.fullmatch(r"\.[a-z]{1,10}\d?", parsed.suffix)
    if is_extension and not _TEXT_SUFFIXES.fullmatch(parsed.suffix):
        parsed.doubts.add(
            f"The name ends in “{parsed.suffix}”, but no such format was recognised, so the file "
            "was read as a plain transcript"
        )
