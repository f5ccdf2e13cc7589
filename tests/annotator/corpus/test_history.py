from tests.builders import YOU


def entries(world, **query):
    rows = world.admin("GET", "history/", query)["results"]
    return [(row["username"], row["text"]) for row in reversed(rows)]


def test_the_history_says_who_changed_what_and_gives_no_label_away(world):
    world.add_scenes()
    world.a.label({YOU: "Theo"})
    world.b.label({YOU: "Priya"})
    world.expert.decide("s1", {YOU: "Theo"}, note="It is Theo.")
    world.expert("POST", f"scenes/{world.scene().pk}/reopen/")
    world.configure(overlap=3, self_review=False, guidelines="New.")
    world.admin("PATCH", f"members/{world.c.member.pk}/", {"role": "expert"})
    world.admin("PUT", "models/active/", {"number": 0, "pinned": True})
    world.admin("POST", "bulk/remove/", {"episodes": ["e1"], "preview": False})
    assert entries(world)[1:] == [
        ("expert", "Decided on “you” in e1, scene 1."),
        ("expert", "Reopened e1, scene 1 for one more answer."),
        ("admin", "Changed overlap from 2 to 3."),
        ("admin", "Saved version 2 of the guidelines."),
        ("admin", "Changed annotator-c: role from “annotator” to “expert”."),
        ("admin", "Pinned the rules."),
        ("admin", "Removed e1, scene 1."),
    ]
    [(nobody, imported)] = entries(world, topic="imports")
    assert (nobody, imported.startswith("Imported 1 scene")) == (None, True)
    assert len(entries(world, search="OVERLAP")) == 1
    assert [who for who, _ in entries(world, search="expert")] == ["expert", "expert", "admin"]


def test_a_refused_change_or_a_preview_leaves_no_entry(world):
    world.admin.refused("PATCH", f"members/{world.admin.member.pk}/", {"role": "expert"})
    world.admin("POST", "archive/", {"archived": True, "preview": True})
    assert entries(world) == []
