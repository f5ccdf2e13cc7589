import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotator.search.terms import Phrase, fold_lines


def found(query, text):
    phrase = Phrase(query)
    hits = [text[start:end] for start, end in phrase.places(text)]
    assert phrase.count(fold_lines([text])) == len(hits)
    assert not hits or phrase.literal in fold_lines([text])
    return hits


@pytest.mark.parametrize(
    ("query", "text", "hits"),
    [
        ("you", "You, your youth, _you_ and YOU're", ["You", "you", "YOU"]),
        ("you*", "You, your bayou", ["You", "your"]),
        ("y* guy*", "You guys! Your guy", ["You guys", "Your guy"]),
        ("no", "no no no", ["no", "no", "no"]),
        ("oh my god", "Oh, my\n  God! Oh dear my god", ["Oh, my\n  God"]),
        ("oh, my", "Oh my. Oh, my", ["Oh, my"]),
        ("don't", "Don’t, don`t, do not", ["Don’t", "don`t"]),
        ("i can't", "I ca n't , I can't, I can", ["I ca n't", "I can't"]),
        ("we're gonna", "We 're gon na , we're gonna", ["We 're gon na", "we're gonna"]),
        ("“so”", 'She said "so" so', ['"so"']),
        ("well...", "Well… well. Well...", ["Well…", "Well..."]),
        ("50%", "50% of 50 or 500", ["50%"]),
        ("a_b", "a_b axb a b", ["a_b"]),
        ("%", "nothing", []),
        ("*", "a * b", ["*"]),
        ("(sighs)", "No. (Sighs) She sighs.", ["(Sighs)"]),
        ("ÉTÉ", "Un e\u0301te\u0301, ete, Été", ["e\u0301te\u0301", "Été"]),
        ("strasse zwei", "Die Straße ZWEI", ["Straße ZWEI"]),
        ("привет", "ПРИВЕТ, приветик", ["ПРИВЕТ"]),
        ("ΟΔΟΣ", "η οδος", ["οδος"]),
        ("ışık için", "IŞIK İÇİN", ["IŞIK İÇİN"]),
        ("fine", "🍞 ﬁne, fi\u00adne", ["ﬁne", "fi\u00adne"]),
        ("我们", "他说我们走，我，们", ["我们"]),
        ("Leonard 你", "是Leonard，你好", ["Leonard，你"]),
        ("パン", "このパンとﾊﾟﾝはハンではない", ["パン", "ﾊﾟﾝ"]),
        ("שלום", "אמר \u200fשלום.", ["שלום"]),
        ("तुम", "तुम और तुम्हारा", ["तुम"]),
    ],
)
def test_what_a_query_finds(query, text, hits):
    assert found(query, text) == hits


def test_a_phrase_stays_within_a_line():
    assert Phrase("one two").count(fold_lines(["One", "two"])) == 0
    assert Phrase("one two").count(fold_lines(["One.", "", "- two"])) == 0


@given(st.lists(st.text(), min_size=1))
def test_any_text_keeps_a_row_for_each_line_and_finds_itself(lines):
    folded = fold_lines(lines)
    assert len(folded.split("\n")) == len(lines) and "\0" not in folded
    for line in lines:
        if "*" not in line and Phrase(line).literal:
            assert len(found(line, line)) == 1
