import json
from functools import partial

import pytest
from django.db.models import F

from annotator.annotation.models import Answer, AnswerVersion
from annotator.corpus.models import Entity
from annotator.feedback import offering
from tests.annotator.crowd.helpers import RIGHT, add_checks, is_check
from tests.annotator.feedback.helpers import differences, feedback, flag, offered, reply
from tests.builders import SHE, THEM, WE, YOU, YOU_PLURAL, I
from tests.racing import at_once


def refusal(person, work, **body):
    return person.refused("POST", f"answers/{work['id']}/feedback/", body)


def test_it_shows_where_an_answer_differs_once_the_scene_is_complete(world):
    world.add_scenes()
    work = world.a.next()
    codes = [refusal(world.a, work, lock=True)["code"]]
    world.a.submit(work, {I: "Nadia", YOU: "Theo", WE: "Nadia+Theo", THEM: "#GENERAL#"})
    codes.append(refusal(world.a, work, lock=True)["code"])
    world.b.label({I: "Nadia", YOU: "Nadia", WE: "Nadia+Priya", SHE: "Priya"})
    codes.append(refusal(world.a, work, lock=True)["code"])
    assert codes == ["no_feedback"] * 3 and offered(world.a) == []

    world.expert.decide("s1", {YOU: "Priya", SHE: "Priya", THEM: ""}, note="See line 3.")
    assert offered(world.a) == ["s1"] and refusal(world.b, work)["status"] == 404
    assert differences(world.a, work) == {
        YOU: (["Theo"], ["Priya"]),
        WE: (["Nadia", "Theo"], ["Nadia", "Priya", "Theo"]),
        SHE: ([], ["Priya"]),
        THEM: (["Nobody in particular"], []),
    }
    found = feedback(world.a, work)
    assert [each["note"] for each in found["differences"][:2]] == ["See line 3.", ""]
    assert found["speakers"] == [["Nadia"], ["Theo"], ["Priya"]]
    assert "union" not in json.dumps(found)
    assert world.a("GET", "feedback/?new=true")["count"] == 0


def test_it_is_a_setting(world):
    world.add_scenes()
    work, _ = world.a.label({I: "Nadia"}), world.b.label({I: "Nadia"})
    world.configure(feedback=False)
    assert offered(world.a) == [] and refusal(world.a, work, lock=True)["code"] == "no_feedback"


@pytest.mark.parametrize("self_review", [False, True])
def test_opening_it_locks_an_answer_that_no_expert_has_and_says_so_first(world, self_review):
    world.configure(self_review=self_review)
    world.add_scenes()
    work, other = world.a.label({I: "Nadia"}), world.b.label({I: "Nadia"})
    world.a.save(work, {I: "Theo"})
    assert world.a("GET", "feedback/")["results"][0]["locks"]
    assert refusal(world.a, work)["code"] == "would_lock"
    assert differences(world.a, work) == {}
    for method, action in (("POST", "submit"), ("PUT", "draft")):
        body = world.a.edit(work, {I: "Theo"})
        assert world.a.refused(method, f"answers/{work['id']}/{action}/", body)["code"] == "locked"
    assert world.b("GET", f"answers/{other['id']}/")["editable"]


def test_revising_until_the_offer_appears_does_not_find_the_other_answer(world):
    world.add_scenes()
    work, _ = world.a.label({YOU: "Theo"}), world.b.label({YOU: "Priya"})
    world.a.submit(work, {YOU: "Priya"})
    assert (offered(world.a), offered(world.b)) == ([], ["s1"])
    Answer.objects.update(submitted_at=F("submitted_at") - offering.WAIT_AFTER_REVISING)
    AnswerVersion.objects.update(created_at=F("created_at") - offering.WAIT_AFTER_REVISING)
    assert offered(world.a) == ["s1"]


def test_answers_are_compared_by_what_they_mean(world):
    world.add_scenes()
    world.add_group("Owners", "Nadia+Theo", all_known=True)
    world.define_tags("quoted")
    world.a.label({WE: "Owners", SHE: "~Secret girl", THEM: "~*Secret army", I: "Nadia@quoted"})
    work = world.b.label({WE: "Nadia+Theo", SHE: "~Waitress", THEM: "~*Troops", I: "Nadia"})
    [found] = feedback(world.b, work)["differences"]
    assert (tuple(found["span"]), found["only_tags"]) == (I, True)
    assert (found["my_tags"], found["settled_tags"]) == ([], ["quoted"])


def test_a_name_that_another_annotator_typed_is_not_shown(world):
    world.add_scenes()
    world.a.label({SHE: "~Secret girl", YOU: "~Secret girl", THEM: "~Secret man"})
    work = world.b.label({SHE: "~Waitress", YOU: "Theo", THEM: "Theo"})
    world.expert.decide("s1", {YOU: "Secret girl", THEM: "Secret man"})
    assert differences(world.b, work) == {
        YOU: (["Theo"], ["Waitress"]),
        THEM: (["Theo"], ["Another person (“them” in line 2)"]),
    }
    assert "Secret" not in json.dumps(feedback(world.b, work))
    Entity.objects.filter(name="Secret man").update(name="The baker")
    assert differences(world.b, work)[THEM][1] == ["The baker"]


def test_an_extra_answers_people_are_paired_with_the_labels(world):
    world.configure(overlap=3)
    world.add_scenes()
    work = world.c.next()
    for person in (world.a, world.b):
        person.label({SHE: "~Secret", YOU: "~Secret"})
    world.configure(overlap=2)
    assert world.c.submit(work, {SHE: "~Waitress", YOU: "Theo"})["standing"] == "extra"
    assert differences(world.c, work) == {YOU: (["Theo"], ["Waitress"])}


def test_a_pending_audit_is_left_out_and_can_still_be_done_blind(world):
    world.configure(self_review=True, union_audit=1)
    world.add_scenes()
    work = world.expert.label({I: "Nadia", WE: "Nadia+Theo"})
    world.b.label({I: "Nadia", WE: "Nadia+Priya"})
    assert differences(world.expert, work) == {}
    # What it showed to agree can no longer be audited by them.
    world.configure(agreed_audit=1)
    audits = {tuple(item["span"]): item["audit"] for item in world.expert.review("s1")["items"]}
    assert audits == {I: None, WE: "pending"}
    world.expert.decide("s1", {WE: "Nadia+Priya"})
    assert list(differences(world.expert, work)) == [WE]


def test_it_follows_a_correction_and_leaves_out_what_that_changed(world):
    world.add_scenes()
    work = world.a.label({YOU: "Theo", YOU_PLURAL: "Nadia"})
    world.b.label({YOU: "Priya", YOU_PLURAL: "Priya"})
    world.expert.decide("s1", {YOU: "Priya", YOU_PLURAL: "Priya"})
    world.expert.correct("s1", "delete", utterance=2)
    world.expert.correct("s1", "edit", utterance=0, text="Well I told him that we open at five .")
    world.expert.correct("s1", "insert", utterance=0, text="Hello.", speakers=["Nadia"])
    assert differences(world.a, work) == {(2, *YOU_PLURAL[1:]): (["Nadia"], ["Priya"])}
    for version in (3, 2, 1):
        world.expert.undo("s1", version)
    assert list(differences(world.a, work)) == [YOU, YOU_PLURAL]


def test_with_check_scenes_it_covers_a_sample_and_gives_no_check_away(world, settings):
    settings.SECRET_KEY = "fixed"
    add_checks(world, 2, ordinary=14, newcomer_check_rate=0.3, overlap=1)
    works = [world.a.label(RIGHT) for _ in range(14)]
    checks = [work for work in works if is_check(work)]
    sample = offered(world.a)
    left_out = [w for w in works if not is_check(w) and w["scene"]["key"] not in sample]
    assert checks and sample and left_out and not any(key.startswith("c") for key in sample)
    assert len({json.dumps(refusal(world.a, w, lock=True)) for w in checks + left_out}) == 1

    # Neither a new check scene nor the end of checking changes the list.
    world.expert("POST", "checks/", {"scenes": [world.scene(sample[0]).pk]})
    assert offered(world.a) == sample
    world.project.scenes.update(is_check=False)
    assert offered(world.a) == sample
    # Check answers imitate an expert's lock, and must not imitate this one.
    feedback(world.a, next(work for work in works if work["scene"]["key"] == sample[0]))
    rows = world.a("GET", "answers/")["results"]
    assert [row["scene"]["key"] for row in rows if not row["editable"]] == sample[:1]


@pytest.mark.race
@pytest.mark.usefixtures("transactional_db")
@pytest.mark.parametrize("what", ["feedback", "reply"])
def test_a_revision_that_races_the_opening_counts_only_if_it_came_first(world, what):
    world.add_scenes(4)
    for key in ("s1", "s2", "s3", "s4"):
        work = flag(world.a, {YOU: "Theo"}, {YOU: "Right?"})
        world.b.label({YOU: "Theo"})
        thread = reply(world.expert, "No.", key=key)
        path = (
            f"threads/{thread['id']}/open/"
            if what == "reply"
            else f"answers/{work['id']}/feedback/"
        )
        revision = world.a.edit(work, {YOU: "Priya"})
        opened, submitted = at_once(
            partial(world.person("annotator-a").request, "POST", path, {"lock": True}),
            partial(world.a.request, "POST", f"answers/{work['id']}/submit/", revision),
        )
        revised = submitted.status_code == 200
        if what == "reply":
            assert opened.json()["mine"] == ["Priya" if revised else "Theo"]
        else:
            assert opened.status_code == (409 if revised else 200)
