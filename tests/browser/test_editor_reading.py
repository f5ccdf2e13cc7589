"""How the editor shows a scene, to the eye and to a screen reader."""

from playwright.sync_api import expect

from tests.browser.pages import accessible
from tests.browser.workbench import CELLAR, KITCHEN, annotate

CAPTIONS_THAT_TOUCH = """() => {
    const boxes = [...document.querySelectorAll(".caption")].map(it => it.getBoundingClientRect());
    const touch = (a, b) =>
        a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    return boxes.filter((a, i) => boxes.slice(0, i).some(b => touch(a, b))).length;
}"""
ROWS = "it => Math.round(it.offsetHeight / parseFloat(getComputedStyle(it).lineHeight))"


def test_the_text_reads_as_written_and_an_emoji_or_accent_shifts_nothing(team, visit):
    line = "(Sighs) 🎂👩‍🍳 Zoe\u0301 and I can't find <b>you</b>."
    editor = annotate(team, visit, [[f"Nadia: {line}", "Theo: Here."]])
    assert editor.page.locator(".speech").first.text_content() == line
    expect(editor.page.locator(".direction")).to_have_text("(Sighs)")
    assert [mark.split()[0] for mark in editor.marks()] == ["I", "you"]
    editor.word("Zoe\u0301").click()
    editor.press("n")
    editor.saved()
    assert editor.stored() == {"Zoe\u0301": "Zoe\u0301"}


def test_right_to_left_and_unspaced_scripts(team, visit):
    tokens = [["我", "看见", "你们", "了"]]
    chinese = {
        "utterance_id": "u",
        "speakers": ["小林"],
        "transcript": "我看见你们了",
        "tokens": tokens,
    }
    scene = ["نادية: أنا رأيت هم أمس", "דנה: אני לא יודעת", chinese]
    editor = annotate(team, visit, [scene])
    assert editor.word("أنا").bounding_box()["x"] > editor.word("أمس").bounding_box()["x"]
    speaker = editor.page.locator(".speakers").first.bounding_box()
    assert 0 < speaker["x"] - editor.word("أنا").bounding_box()["x"] < 80
    expect(editor.page.locator(".speech").last).to_have_text("我看见你们了")

    editor.press("Control+ArrowLeft 1 Control+ArrowLeft Control+ArrowLeft Shift+Digit2 Shift+O")
    editor.word("你们").click()
    editor.press("l")
    editor.saved()
    assert editor.stored() == {"أنا": "نادية", "هم": "OTHER,דנה", "你们": "דנה,نادية"}


def test_large_sets_side_by_side_stay_whole_and_apart(team, visit):
    names = ["Ana", "Ben", "Cas", "Dov", "Eli", "Fay", "Gus", "Hal", "Ivy", "Jon", "Kim", "Lev"]
    scene = ["Ana: We, we, us.", *(f"{name}: Yes." for name in names[1:])]
    editor = annotate(team, visit, [scene])
    editor.press("a l x")
    everyone = " ".join(names)
    assert editor.marks() == [
        f"We confirmed {everyone}",
        f"we confirmed {everyone[4:]}",
        "us confirmed Lev",
    ]
    assert editor.page.evaluate(CAPTIONS_THAT_TOUCH) == 0


def test_names_under_the_words_are_as_whole_as_the_room_allows(team, visit):
    lines = ["KING HENRY V: I, I, I.", "DUKE OF BOURBON: I am here.", "CONSTABLE: I, I, I."]
    editor = annotate(team, visit, [lines])
    shown = """() => [...document.querySelectorAll(".caption b")]
        .map(piece => getComputedStyle(piece, "::before").content.slice(1, -1))"""
    expect(editor.page.locator(".caption[data-size]")).to_have_count(7)
    captions = editor.page.evaluate(shown)
    assert [captions[n] for n in (1, 3, 5)] == ["Henry", "Duke of Bourbon", "Cons"]
    assert editor.page.evaluate(CAPTIONS_THAT_TOUCH) == 0


def test_a_long_speech_names_its_speaker_at_the_cursor_and_unbroken_on_a_phone(team, visit):
    sentences = [["I", *["sigh"] * 60, "."]] * 2
    speech = {
        "utterance_id": "u",
        "speakers": ["WESTMORELAND"],
        "transcript": " ".join(word for sentence in sentences for word in sentence),
        "tokens": sentences,
    }
    phone = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
    editor = annotate(team, visit, [[speech]], **phone)
    names = editor.page.locator(".speakers")
    expect(names).to_have_text(["WESTMORELAND", ""])
    editor.press("ArrowRight")
    expect(names).to_have_text(["WESTMORELAND", "WESTMORELAND"])
    for name in (names.last, editor.page.locator(".choice-name").first):
        assert name.evaluate(ROWS) == 1


def test_pointing_at_someone_lights_their_mentions_plurals_included(team, visit):
    editor = annotate(team, visit)
    editor.press("1 4 a 3 4 2")
    editor.button("Theo").hover()
    expect(editor.page.locator(".mention.highlighted")).to_have_text(["we", "We"])
    editor.page.locator(".speakers").get_by_text("Priya").hover()
    expect(editor.page.locator(".mention.highlighted")).to_have_text(["we", "you"])


def test_guidelines_episode_and_cast_open_beside_the_text(team, visit):
    editor = annotate(team, visit, [CELLAR, KITCHEN])
    sheet = editor.page.get_by_role("complementary")
    editor.press("h")
    expect(sheet).to_contain_text("{Nadia, OTHER}")
    editor.press("Space Control+Enter")
    editor.shows("We tried.")
    editor.button("Previous scene").click()
    expect(sheet.get_by_text("I am in the cellar.")).to_be_visible()
    editor.press("Shift+P")
    expect(sheet.get_by_role("listitem")).to_have_count(4)
    editor.press("Escape")
    expect(sheet).to_be_hidden()


def test_a_screen_reader_hears_the_mention_its_set_and_each_new_line(team, visit):
    editor = annotate(team, visit)
    heard = editor.page.locator("[aria-live]")
    editor.press("ArrowRight ArrowRight")
    expect(heard).to_have_text("“we”: Nadia and Theo. A weak suggestion: look twice")
    editor.press("Shift+O")
    expect(heard).to_contain_text("Nadia, Theo and someone known only from other scenes. Confirmed")
    editor.press("ArrowDown")
    expect(heard).to_contain_text("Theo says: Did you guys tell her about the courier?")


def test_axe_finds_nothing(team, visit):
    scene = ["Nadia: (Sighs) [I|Nadia] told Ilse that we can't bake.", *KITCHEN[1:]]
    editor = annotate(team, visit, [scene], mode="given")
    editor.find("Someone new")
    editor.press("Shift+O h")
    editor.shows("Hard cases")
    editor.button("Nadia").hover()
    accessible(editor.page)
    for keys in ("/", "?", "u", "Control+Enter"):
        editor.press(keys)
        expect(editor.page.locator("dialog, [role=listbox]:visible")).to_be_visible()
        accessible(editor.page)
        editor.press("Escape")
    editor.button("Edit Someone new").click()
    accessible(editor.page)
    editor.page.goto(f"/projects/{editor.slug}/annotate/999999")
    editor.shows("The scene did not load")
    accessible(editor.page)


def test_verse_keeps_its_rows_and_a_mention_can_cross_one(team, visit):
    text = "I knew the old\nferryman well"
    line = {"utterance_id": "u", "speakers": ["Ilse"], "transcript": text, "start": 65}
    editor = annotate(team, visit, [[line | {"tokens": [text.split()]}]])
    expect(editor.page.get_by_title("At 1:05")).to_be_visible()
    editor.word("old").click()
    editor.press("Control+Shift+ArrowRight n")
    editor.saved()
    assert editor.stored() == {"old ferryman": "Old ferryman"}
    old, ferryman = (editor.word(word).bounding_box() for word in ("old", "ferryman"))
    assert ferryman["y"] > old["y"] and ferryman["x"] < old["x"]
