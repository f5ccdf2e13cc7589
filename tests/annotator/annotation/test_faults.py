from annotator.annotation import faults


def report(person, work, utterance=1, note="Priya says this.", **more):
    body = {"utterance": utterance, "note": note, **more}
    return person.request("POST", f"answers/{work['id']}/faults/", body)


def waiting(world):
    return [(row["utterance"], row["note"]) for row in world.expert("GET", "faults/")["results"]]


def opened(world):
    world.add_scenes()
    return world.a.next()


def test_a_report_waits_once_with_its_line_and_without_its_author(world):
    work = opened(world)
    report(world.a, work), report(world.a, work)
    [row] = world.expert("GET", "faults/", {"scene": world.scene().pk})["results"]
    assert (row["speakers"], row["text"]) == (["Theo"], "Did she see you guys or them ?")
    assert "annotator-a" not in str(row)
    world.expert("DELETE", f"faults/{row['id']}/")
    assert waiting(world) == []


def test_a_report_follows_its_line_and_ends_with_its_correction(world):
    work = opened(world)
    world.expert.correct("s1", "delete", utterance=0)
    report(world.a, work, text_version=0), report(world.a, work, 0, "Late.", text_version=0)
    assert waiting(world) == [(0, "Priya says this."), (None, "Late.")]
    said = world.expert.correct("s1", "edit", utterance=0, speakers=["Priya"])
    assert "1 reported fault will count as mended: “Priya says this.”." in said["lines"]
    assert waiting(world) == [(None, "Late.")]
    world.expert.undo("s1", 2), world.expert.undo("s1", 1)
    assert waiting(world) == [(1, "Priya says this."), (0, "Late.")]


def test_a_correction_elsewhere_ends_the_report_that_it_names(world):
    report(world.a, opened(world), note="A line is missing after this.")
    [row] = world.expert("GET", "faults/")["results"]
    world.expert.correct("s1", "insert", utterance=2, text="No.", fault=row["id"])
    assert waiting(world) == []


def test_of_several_reports_on_a_line_only_the_named_one_ends(world):
    work = opened(world)
    report(world.a, work, note="A typo."), report(world.a, work)
    typo = world.expert("GET", "faults/")["results"][0]["id"]
    world.expert.correct("s1", "edit", utterance=1, text="Did she see it ?", fault=typo)
    assert waiting(world) == [(1, "Priya says this.")]


def test_bad_and_endless_reports_are_refused_and_an_excluded_annotators_hidden(world):
    work = opened(world)
    bad = [report(world.a, work, 3), report(world.a, work, note=" ")]
    assert [reply.status_code for reply in bad] == [400, 400]
    replies = [report(world.a, work, note=str(n)).status_code for n in range(faults.MOST_OPEN + 1)]
    assert replies == [204] * faults.MOST_OPEN + [400]
    world.admin("PUT", f"members/{world.a.member.pk}/exclusion/")
    assert waiting(world) == []
