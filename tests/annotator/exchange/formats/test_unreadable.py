import zipfile
from io import BytesIO

import pytest

from tests.annotator.exchange.formats.helpers import read, refusal


def container(mimetype):
    with zipfile.ZipFile(out := BytesIO(), "w") as packed:
        packed.writestr("mimetype", mimetype)
    return out.getvalue()


@pytest.mark.parametrize(
    ("content", "name"),
    [
        ("T1\tPerson 0 4\tOrla\nA1\tSure T1\n#1\tAnnotatorNotes T1\thm\n*\tSame T1 T2\n", "brat"),
        ('File type = "ooTextFile"\nObject class = "TextGrid"\n'.encode("utf-16"), "Praat"),
        ('<?xml version="1.0"?>\n<!-- c -->\n<basic-transcription>', "EXMARaLDA"),
        ('<!DOCTYPE Trans SYSTEM "trans-14.dtd">\n<Trans scribe="a">', "Transcriber"),
        ("<FinalDraft><Content/></FinalDraft>", "Final Draft"),
        ('<tt xmlns="http://www.w3.org/ns/ttml"><body><p>Hi</p></body></tt>', "TTML"),
        ('<xmi:XMI xmlns:xmi="http://www.omg.org/XMI"/>', "UIMA XMI"),
        ("<talk>\n<turn>Orla: Hi.</turn>\n</talk>\n", "not read (<talk>)"),
        ("SPEAKER rec 1 0.50 2.10 <NA> <NA> orla <NA> <NA>\n", "RTTM"),
        (";; comment\nrec 1 orla 0.50 2.10 <o,f0,female> we go\n", "STM"),
        ("rec A 0.50 0.21 we 0.9\nrec A 0.71 0.30 go 0.8\n", "CTM"),
        ("#FORMAT=WebAnno TSV 3.3\n\n#Text=We go\n1-1\t0-2\tWe\n", "WebAnno"),
        ("% A play\n\\documentclass{article}\n", "LaTeX"),
        (container("application/epub+zip"), "EPUB"),
        (container("application/vnd.oasis.opendocument.text"), "ODT"),
        (b"\xff\xd8\xff\xe0", "an image"),
        (b"RIFF\n\0\0\0WAVEfmt ", "recording"),
    ],
    ids=lambda value: value if len(value) < 20 and isinstance(value, str) else "",
)
def test_it_is_refused_by_name_whatever_it_is_called(content, name):
    assert name in refusal(content)


@pytest.mark.parametrize("text", ["<orla> we go\n<tam> I stay\n" * 2, "ID3: We go.\nT1: I stay.\n"])
def test_dialogue_that_starts_alike_is_read(text):
    assert read(text).format == "transcript"


@pytest.mark.parametrize(
    ("name", "doubted"), [("a.yaml", True), ("a.xml", True), ("a.TXT", False), ("ep 1.02", False)]
)
def test_an_extension_of_another_kind_of_file_is_doubted(name, doubted):
    parsed = read("Orla: We go.\nTam: I stay.\n", name)
    assert any("read as a plain transcript" in str(each) for each in parsed.doubts) == doubted
