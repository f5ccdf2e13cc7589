import re
from dataclasses import replace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from annotator.exchange import details
from annotator.exchange.importing.plan import Mode
from annotator.exchange.releases import review
from tests.builders import LINES, SHE, WE, I, make_scene


def found(world):
    world.project.refresh_from_db()
    return {each.kind: each for each in review.findings(world.project)}


def place_in(world, **splits):
    for key, split in splits.items():
        world.project.scenes.filter(key=key).update(split=split)


def test_a_sound_project_has_none_and_an_empty_one_only_lacks_its_details(world):
    assert list(found(world)) == ["no_licence", "no_authors", "no_description", "no_language"]
    world.load(*(make_scene(f"s{n}", f"Nadia: I said {n}", episode=f"e{n}") for n in (1, 2, 3)))
    place_in(world, s1="train", s2="dev", s3="test")
    for person in (world.a, world.b) * 3:
        person.label({I: "Nadia"})
    said = {"licence": "MIT", "authors": "A Lab", "description": "Talk.", "sources": "Ours."}
    details.save(world.admin.member, said)
    world.admin("PATCH", "language/", {"language": "en"})
    assert not found(world)

    world.configure(guidelines="Mark every “we”.")
    assert [each.text for each in found(world).values()] == [
        "6 answers followed an older version of the guidelines."
    ]


def test_it_says_what_is_left_out_and_what_waits_without_writing_or_naming_anyone(world):
    world.configure(union_audit=1)
    world.add_scenes(4)
    work = world.a.next()
    edit = world.a.edit(work, {WE: "Nadia+Theo"})
    edit["content"]["mentions"][0] |= {"unsure": True, "note": "Theo too?"}
    world.a("POST", f"answers/{work['id']}/submit/", edit)
    world.b.label({WE: "Nadia+Priya"})
    world.a.label({I: "Nadia"})
    world.b.label({I: "Theo"})
    third = world.a.next()
    world.a("POST", f"answers/{third['id']}/faults/", {"utterance": 1, "note": "A typo."})

    with CaptureQueriesContext(connection) as queries:
        findings = found(world)
    assert all(re.match(r"(DECLARE .* FOR )?SELECT", query["sql"]) for query in queries)
    assert [each.text for each in findings.values() if each.left_out] == [
        "2 scenes are left out for lack of answers.",
        "1 scene is left out, with disputes that no expert has decided.",
    ]
    assert findings["audits"].for_readers == "In the release, 1 audit is still to be done."
    assert findings["audits"].page == "queue?audits=yes"
    assert findings["open_scenes"].page == "scenes?state=open"
    assert findings["questions"].text.startswith("1 scene has questions")
    assert findings["fault_reports"].text.endswith("unanswered (none in the release).")
    assert not findings["fault_reports"].for_readers
    assert {"unaudited_union", "no_dev", "no_test"} <= findings.keys()
    assert not [name for name in ("Theo", "Nadia", "annotator-") if name in repr(findings)]


def test_a_correction_leaves_mentions_for_another_look(world):
    world.add_scenes()
    world.a.label({I: "Nadia"})
    world.b.label({I: "Nadia"})
    world.expert.correct("s1", "edit", utterance=0, speakers=["Priya"])
    assert "for another look" in found(world)["rechecks"].for_readers


@pytest.mark.parametrize(("decided", "unsafe"), [("Nadia+Theo", True), ("Nadia+Priya+Theo", False)])
def test_union_is_unsafe_when_the_dashboard_says_so(world, decided, unsafe):
    world.configure(union_audit=1)
    world.add_scenes(3)
    for _ in range(3):
        world.a.label({WE: "Nadia+Theo"})
        world.b.label({WE: "Nadia+Priya"})
    for key in ("s1", "s2"):
        world.expert.decide(key, {WE: decided})
    verdict = world.expert("GET", "dashboard/audit/")["report"]["union_is"]
    assert ("unsafe_union" in found(world)) == (verdict == "unsafe") == unsafe
    if unsafe:
        assert "0 of 2 audited ones matched" in found(world)["unsafe_union"].for_readers
        world.configure(plural_policy="expert")
        assert "unsafe_union" not in found(world)


def test_a_checking_model_that_fails_its_audits_is_unsafe(world):
    world.configure(checking="second", model_audit=1)
    world.add_scenes(11)
    for number in range(1, 12):
        world.model_says({SHE: "Priya"}, f"s{number}")
        world.a.label({SHE: "Priya"})
    assert {"unaudited_model", "no_agreement"} <= found(world).keys()
    assert "one_answer" not in found(world)
    for number in range(1, 11):
        world.expert.decide(f"s{number}", {SHE: "Nadia"})
    assert "checking model are not safe" in found(world)["unsafe_model"].text


def test_the_same_text_in_two_splits_is_named_unless_it_is_trivial_or_left_out(world):
    shouted = [f"Theo: {line.partition(': ')[2].upper().replace(' .', '')}" for line in LINES]
    unlabelled = [" ".join(word.partition("/")[0] for word in line.split()) for line in shouted]
    copy = replace(make_scene("copy", *unlabelled, "Theo: !/Theo", episode="e2"), title="Secret")
    hello = [make_scene(key, "Theo: Hello you/Nadia") for key in ("h1", "h2")]
    world.load(make_scene("first"), *hello, copy, mode=Mode.GOLD)
    world.load(make_scene("open", episode="e3"))
    place_in(world, first="train", copy="train", h1="train", h2="test", open="dev")
    assert "same_text" not in found(world)
    assert found(world)["shared_episodes"].text.startswith("1 episode has")
    assert found(world)["imported_labels"].text.startswith("4 scenes have")

    place_in(world, copy="test")
    same = found(world)["same_text"]
    assert "e1, scene 1 (train) = e2, Secret (test)." in same.text
    assert same.for_readers.endswith(": first (train) = copy (test).")


def test_one_person_alone_is_a_weakness(world):
    world.configure(overlap=1, self_review=True)
    world.add_scenes()
    world.expert.label({I: "Nadia"})
    assert "own_answers" not in found(world)
    world.expert.decide("s1", {I: "Theo"})
    assert {"one_answer", "no_agreement", "own_answers"} <= found(world).keys()
