from tests.annotator.crowd.helpers import RIGHT, add_checks


def plan(world, keys, people, **more):
    scenes = [world.scene(key).pk for key in keys]
    return {"scenes": scenes, "members": [person.member.pk for person in people], **more}


def keys_until_none(person):
    keys = []
    while work := person.next():
        person.submit(work, RIGHT)
        keys.append(work["scene"]["key"])
    return keys


def test_the_chosen_people_get_the_chosen_scenes_and_nobody_else_does(world):
    add_checks(world, 1, ordinary=3, newcomer_check_rate=1)
    world.admin("POST", "pilot/", plan(world, ["s2", "s3"], [world.a, world.b, world.expert]))
    assert keys_until_none(world.c) == ["c1", "s1"]
    assert [keys_until_none(p) for p in (world.a, world.b, world.expert)] == [["s2", "s3"]] * 3
    pilot = world.admin("GET", "pilot/")
    assert [(s["answers"], s["state"]) for s in pilot["scenes"]] == [(3, "complete")] * 2
    assert [member["submitted"] for member in pilot["members"]] == [2, 2, 2]

    world.admin("DELETE", "pilot/")
    assert world.admin("GET", "pilot/")["members"] == []
    assert (keys_until_none(world.a), world.scene("s2").counted) == (["c1", "s1"], 3)


def test_ending_it_early_leaves_its_scenes_needing_only_the_overlap(world):
    world.add_scenes()
    world.admin("POST", "pilot/", plan(world, ["s1"], [world.a, world.b, world.expert]))
    world.a.label(RIGHT)
    world.admin("DELETE", "pilot/")
    world.c.label(RIGHT)
    assert world.scene().state == "complete"


def test_a_refused_pilot_reserves_nothing(world):
    world.add_scenes(2)
    world.c.next()
    assert [s["key"] for s in world.admin("GET", "pilot/candidates/")["results"]] == ["s2"]
    refusal = world.admin.refused("POST", "pilot/", plan(world, ["s1", "s2"], [world.a]))
    assert refusal["message"].startswith("s1 cannot be reserved")
    assert world.admin("GET", "pilot/") == {"members": [], "scenes": [], "guidelines_version": 1}
    world.admin("POST", "pilot/", plan(world, ["s2"], [world.a], everyone=False))
    assert world.admin.refused("POST", "pilot/", plan(world, ["s2"], [world.b]))["status"] == 409
