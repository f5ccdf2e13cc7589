from xml.sax.saxutils import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotator.exchange.formats import limits
from models_ml.groups import Group
from models_ml.scenes import Character
from tests.annotator.exchange.formats.helpers import directions, read, refusal, sample, turns
from tests.annotator.exchange.formats.structured.dialogues import (
    NAMES,
    plays,
    scenes,
    times,
    titles,
)


def tei(body, header="", front="", back=""):
    text = f"<front>{front}</front><body>{body}</body><back>{back}</back>"
    return f"<TEI><teiHeader>{header}</teiHeader><text>{text}</text></TEI>"


def sp(who, text="I go.", label=""):
    return f'<sp who="{who}"><speaker>{label}</speaker><p>{text}</p></sp>'


def test_the_sample():
    parsed = sample("play.xml")
    assert turns(parsed) == [
        ("Mara", "We can't stay on deck.\nYour coat is soaked."),
        ("Jonas", "[shivering] I'm fine."),
        ("Mara + Jonas", "There she is!"),
        ("The Crew", "You two look frozen."),
    ]
    assert titles(parsed) == ["1.1", "1.2"]
    assert directions(parsed) == ["Act I", "The ferry, at dawn.", "The café on the quay."]
    assert parsed.corpus.cast == (
        Character("Mara", ("Mara Holt",), description="Female."),
        Character("Jonas", description="Male."),
        Character("The Crew", group=Group()),
    )


@given(plays, st.sampled_from(["", "\n    "]), st.sampled_from(["p", "l", "ab"]), st.booleans())
def test_any_play_is_read_back(play, gap, block, by_word):
    def speech(name, text):
        words = f"{gap}<c> </c>{gap}".join(f"<w>{escape(word)}</w>" for word in text.split())
        said = f"<{block}>{words if by_word else escape(text)}<note>No.</note></{block}>"
        return f'<sp who="#p{NAMES.index(name)}">{gap}<speaker>X</speaker>{said}{gap}</sp>{gap}'

    people = (
        f'<person xml:id="p{n}"><persName>{p}</persName></person>' for n, p in enumerate(NAMES)
    )
    body = (f'<div type="scene">{"".join(speech(*turn) for turn in each)}</div>' for each in play)
    assert scenes(read(tei("".join(body), "".join(people)))) == play


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("I <choice><sic>og</sic><corr>go</corr></choice><del> not</del>.", "I go."),
        ("I <app><rdg>run</rdg><lem>go</lem></app><fw>12</fw>.", "I go."),
        ('We<lb/>re\n <lb break="no"/>turn <hi>to</hi>day&mdash;', "We return today—"),
        ("<w>I</w>\n<w>'m</w><pc>,</pc>\n<pc>“</pc> <w>so</w><w>so</w> <pc>”</pc>", "I'm, “so so”"),
        (
            '<w>I</w><c> </c>\n<w>go</w>\n<pc>.</pc><lb/><milestone ana="#verse"/><w>Do</w>',
            "I go.\nDo",
        ),
        ("I<stage>, <stage>to</stage> Tam [low]</stage>go.", "I [to Tam (low)] go."),
    ],
)
def test_markup_inside_a_speech(markup, text):
    assert turns(read(tei(sp("#a", markup, "Orla")))) == [("Orla", text)]


def test_two_ids_are_two_people_and_a_useless_name_gives_way_to_the_label():
    listed = {"a": "Servant", "b": "Servant", "c": "Lords", "d": "Lords", "E.1_P": "E.1_P"}
    header = "".join(f'<person xml:id="{k}"><name>{n}</name></person>' for k, n in listed.items())
    body = sp("#a") + sp("#b") + sp("#c", label="FIRST LORD") + sp("#E.1_P", label="COOK.")
    body += sp("#tam") + sp("", label="Cook") + sp("", label="Nell and Orla")
    names = ["Servant", "Servant 2", "First Lord", "Cook", "tam", "Cook", "Nell + Orla"]
    assert [name for name, _ in turns(read(tei(body, header)))] == names


def test_front_and_back_matter_are_left_out_but_not_a_prologue():
    role = '<role xml:id="o">Orla</role>, <roleDesc>a beekeeper</roleDesc>'
    front = f"<div><p>To my patron.</p></div><castList><castItem>{role}</castItem></castList>"
    front += "<prologue><l>We beg your ears.</l></prologue>"
    body = (
        f'<div1 type="Akt" n="4"><div2><head>Scene V.</head>{sp("#o", label="Orl.")}</div2></div1>'
    )
    parsed = read(tei(body, front=front, back="<div><p>Notes.</p></div>"))
    assert scenes(parsed) == [[("", "We beg your ears.")], [("Orla", "I go.")]]
    assert titles(parsed) == ["Prologue", "4.5"]
    assert parsed.corpus.cast == (Character("Orla", description="A beekeeper."),)


def test_transcribed_speech_keeps_its_times():
    body = '<timeline unit="s"><when xml:id="t0"/><when xml:id="t1" interval="2.5" since="#t0"/>'
    body += '</timeline><annotationBlock who="#Orla" start="#t0" end="#t1"><u><w>I</w><w>go</w>'
    body += "<vocal><desc>coughs</desc></vocal></u><spanGrp><span>PRON</span></spanGrp>"
    parsed = read(tei(f"{body}</annotationBlock>"))
    assert (turns(parsed), times(parsed)) == ([("Orla", "I go [coughs]")], [(0, 2.5)])


def test_bosaks_markup():
    speech = "<SPEAKER>ORLA</SPEAKER><SPEAKER>TAM</SPEAKER><LINE>We go,</LINE><LINE>we go.</LINE>"
    parsed = read(f"<PLAY><ACT><SCENE><SPEECH>{speech}</SPEECH></SCENE></ACT></PLAY>")
    assert (turns(parsed), titles(parsed)) == ([("ORLA + TAM", "We go,\nwe go.")], ["1.1"])


def test_a_work_without_speeches_is_prose_and_says_so():
    parsed = read(tei("<div><head>One</head><p>She left (at last).</p></div>"))
    assert turns(parsed) == [("", "She left (at last).")]
    assert "No speakers" in str(*parsed.doubts)


@pytest.mark.parametrize("saved_as", ["koi8-r", "utf-8", "utf-16"])
def test_a_declared_encoding_is_used_unless_the_file_was_saved_again(saved_as):
    text = '<?xml version="1.0" encoding="KOI8-R"?>' + tei(sp("#z", "Мы едем.", "Зоя"))
    assert turns(read(text.encode(saved_as))) == [("Зоя", "Мы едем.")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (tei("\n<sp><p>I go.</sp>"), "Line 2: this is not valid XML: mismatched tag"),
        ("<TEI><text>", "it ends too early"),
        ('<!DOCTYPE TEI [<!ENTITY a "b">]>' + tei("&a;"), "defines entities"),
        (tei("<div>" * 200 + "</div>" * 200), "nested more than 100 deep"),
        (f"<teiCorpus>{tei('') * 2}</teiCorpus>", "several works"),
    ],
    ids=range(5),
)
def test_refusals(text, cause):
    assert cause in refusal(text)


def test_only_the_text_counts_as_raw_text(monkeypatch):
    monkeypatch.setattr(limits, "RAW_BYTES", 400)
    assert sample("play.xml").corpus.scenes
    monkeypatch.setattr(limits, "XML_ELEMENTS", 10)
    assert "over 10 elements" in refusal(tei(sp("#a") * 5))


def test_a_name_in_place_of_ids_is_one_person():
    assert turns(read(tei(sp("Mrs Quill")))) == [("Mrs Quill", "I go.")]
