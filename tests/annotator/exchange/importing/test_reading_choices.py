"""Putting a misread file right, by the API and by the command."""

import json
from hashlib import sha256

import pytest
from django.core.management import CommandError

from annotator.corpus import projects
from annotator.corpus.models import SourceFile
from tests.annotator.exchange.formats.helpers import zipped
from tests.annotator.exchange.helpers import client_for, command, exported, upload

pytestmark = pytest.mark.django_db

PLAY = b"My Notes\nAda > We go.\nBo > Who [low] says so?\nLights down\nAda > I do.\nUsher > Sit.\n"
TAUGHT = {
    "every_file": {"rules": [{"role": "speech", "like": "Ada > Hello."}]},
    "not_speakers": ["usher"],
}
RIGHT = [("Ada", "We go."), ("Bo", "Who [low] says so?"), ("Ada", "I do.")]


@pytest.fixture
def admin():
    return client_for(projects.create_project("Ferry"), "owner")


def spoken(project="ferry"):
    turns = (turn for scene in exported(project).scenes for turn in scene.utterances)
    return [(*turn.speakers, turn.text) for turn in turns if turn.sentences]


def view(admin, files, name, status=200, **form):
    return upload(admin, files, "imports/preview/lines/", status, name=name, **form)


def test_the_api_warns_and_still_imports(admin):
    preview = upload(admin, {"a.txt": PLAY}, "imports/preview/")
    (file,) = preview["files"]
    assert file["description"] == ["It is read as prose, without speakers."]
    assert file["doubts"][0]["message"].startswith("No speakers were found")
    job = upload(admin, {"a.txt": PLAY})
    assert job["result"]["warnings"] == preview["warnings"] == [f"a.txt: {file['notes'][0]}"]
    assert job["result"]["new_scenes"] == 1


def test_the_api_takes_the_choices(admin):
    assert upload(admin, {"a.txt": PLAY}, choices=TAUGHT)["result"]["warnings"] == []
    assert spoken() == RIGHT


def test_each_line_is_shown_beside_its_reading(admin):
    lines = view(admin, {"all.zip": zipped({"a.txt": PLAY})}, "all.zip/a.txt", choices=TAUGHT)
    assert [(each["line"], each["role"], each["speakers"]) for each in lines["lines"]] == [
        (1, "left_out", []),
        (2, "speech", ["Ada"]),
        (3, "speech", ["Bo"]),
        (4, "direction", []),
        (5, "speech", ["Ada"]),
        (6, "direction", []),
    ]
    third = lines["lines"][2]
    assert third["written"] == "Bo > Who [low] says so?"
    assert [piece["text"] for piece in third["pieces"] if piece["direction"]] == ["[low]"]
    assert [(each["lines"], each["starts"] or each["outline"]) for each in third["alike"]] == [
        (1, "Bo"),
        (4, "Name > …"),
    ]


def test_any_part_of_a_file_can_be_reached(admin):
    files = {"a.txt": "".join(f"Ada: I count {n}.\n" for n in range(1, 151)).encode()}
    seen, line = [], 1
    while line:
        stretch = view(admin, files, "a.txt", line=line)
        seen, line = seen + [each["line"] for each in stretch["lines"]], stretch["next"]
    assert seen == list(range(1, 151))
    assert view(admin, files, "a.txt", line=stretch["previous"])["lines"][0]["line"] == 61
    assert view(admin, files, "a.txt", line=140, find="COUNT 12.")["found"] == 12
    assert view(admin, files, "a.txt", find="nowhere")["found"] == 0
    assert "is no raw text" in view(admin, files, "b.txt", 400)["error"]["message"]


@pytest.mark.parametrize(
    ("chosen", "message"),
    [
        ({"rules": [{"role": "speech"}]}, "needs one of line, starts and like"),
        ({"rules": [{"role": "song", "line": 1}]}, "not a valid choice"),
        ({"rules": [{"role": "speech", "starts": "A"}] * 51}, "At most 50 rules"),
        ({"first_line": 5, "last_line": 2}, "cannot end before it begins"),
    ],
)
def test_choices_that_make_no_sense_are_refused(admin, chosen, message):
    reply = upload(admin, {"a.txt": PLAY}, status=400, choices={"files": {"a.txt": chosen}})
    assert message in reply["error"]["message"]


def test_the_command_warns_and_takes_the_choices_that_the_page_saved(tmp_path):
    (play := tmp_path / "a.txt").write_bytes(PLAY)
    assert command("import_corpus", "p", play, "--dry-run").startswith(f"Warning: {play}: No sp")
    saved = {"files": {"a.txt": TAUGHT["every_file"]}, "not_speakers": ["Usher"]}
    (choices := tmp_path / "choices.json").write_text(json.dumps(saved))
    assert "Warning" not in command("import_corpus", "p", play, "--choices", choices)
    assert spoken("p") == RIGHT


def test_the_commands_own_flags(tmp_path):
    (play := tmp_path / "a.txt").write_bytes(PLAY.replace(b" >", b":") + b"Ad: Buy it.\nBo: End.")
    flags = ["--first-line", 3, "--last-line", 7, "--not-speaker", "Usher", "--unmarked", "speech"]
    command("import_corpus", "p", play, *flags, "--line", "Ad=left_out", "--line", "4=continuation")
    assert spoken("p") == [("Bo", "Who [low] says so? Lights down"), ("Ada", "I do.")]
    with pytest.raises(CommandError, match='"song" is not a valid choice'):
        command("import_corpus", "p", play, "--line", "4=song")


def test_a_file_is_read_again_as_it_was_taught_until_its_scenes_are_gone(admin):
    upload(admin, {"a.txt": PLAY}, choices=TAUGHT)
    source = SourceFile.objects.get()
    assert (source.name, source.sha256, source.choices) == (
        "a.txt",
        sha256(PLAY).hexdigest(),
        TAUGHT,
    )
    again = upload(admin, {"a.txt": PLAY})["result"]
    assert (again["new_scenes"], again["warnings"], SourceFile.objects.count()) == (0, [], 1)
    assert "with the choices of its last import" in again["notes"][0]
    assert (
        upload(admin, {"a.txt": PLAY}, "imports/preview/")["files"][0]["earlier_choices"] == TAUGHT
    )
    assert upload(admin, {"a.txt": PLAY}, "imports/preview/", choices={"files": {"a.txt": {}}})[
        "warnings"
    ]
    source.scenes.all().delete()
    assert upload(admin, {"a.txt": PLAY}, "imports/preview/")["warnings"]
