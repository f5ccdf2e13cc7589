from annotator.feedback import direct
from tests.annotator.feedback.helpers import said


def path(world):
    return f"members/{world.a.member.pk}/messages/"


def test_an_admin_writes_to_one_annotator_and_sees_that_they_have_answered(world):
    assert world.a.refused("POST", "messages/", {"text": "Hello?"})["status"] == 409
    world.admin("POST", path(world), {"text": "Please slow down."})
    assert [each("GET", "inbox/")["messages"] for each in (world.a, world.b)] == [1, 0]
    assert said(world.b("POST", "messages/open/")) == []
    assert said(world.a("POST", "messages/open/")) == [("admin", "Please slow down.")]
    assert world.a("GET", "inbox/")["messages"] == 0

    world.a("POST", "messages/", {"text": "I will."})
    assert world.admin("GET", "inbox/")["answered"] == [world.a.member.pk]
    assert world.expert("GET", "inbox/")["answered"] == []
    assert said(world.admin("POST", f"{path(world)}open/"))[1:] == [("annotator", "I will.")]
    assert world.admin("GET", "inbox/")["answered"] == []


def test_one_side_can_only_get_so_far_ahead(world):
    for number in range(direct.MOST_UNREAD):
        world.admin("POST", path(world), {"text": str(number)})
    assert world.admin.refused("POST", path(world), {"text": "More"})["code"] == "full"
    world.a("POST", "messages/open/")
    assert said(world.admin("POST", path(world), {"text": "More"}))[-1] == ("admin", "More")


def test_a_removed_members_messages_can_be_read_but_not_added_to(world):
    world.admin("POST", path(world), {"text": "Goodbye."})
    world.admin("DELETE", f"members/{world.a.member.pk}/")
    assert world.admin.refused("POST", path(world), {"text": "Wait"})["status"] == 409
    assert said(world.admin("POST", f"{path(world)}open/")) == [("admin", "Goodbye.")]
