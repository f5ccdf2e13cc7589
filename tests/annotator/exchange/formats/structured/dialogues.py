"""Random dialogue to write in a format and read back, and what the tests look at."""

from hypothesis import strategies as st

NAMES = ["ORLA", "TAM", "MRS QUILL", "ЗОЯ", "ÉLISE", "R2"]
WORDS = ["I", "you", "we", "can't", "Nell", "café", "мы", "R&D", "10:30", "no,", '"so"', "why?"]
texts = st.lists(st.sampled_from(WORDS), max_size=6).map(lambda w: " ".join(["so", *w, "then."]))
dialogues = st.lists(st.tuples(st.sampled_from(NAMES), texts), min_size=2, max_size=6)
plays = st.lists(dialogues, min_size=1, max_size=3)


def scenes(parsed):
    return [
        [(" + ".join(turn.speakers), turn.text) for turn in scene.utterances if turn.sentences]
        for scene in parsed.corpus.scenes
    ]


def titles(parsed):
    return [scene.title for scene in parsed.corpus.scenes]


def times(parsed):
    return [(u.start, u.end) for s in parsed.corpus.scenes for u in s.utterances if u.sentences]
