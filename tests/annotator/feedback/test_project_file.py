import pytest

from annotator.annotation.models import Answer, DirectMessage, Message
from annotator.corpus.models import Project
from tests.annotator.exchange.helpers import command, export_bytes
from tests.annotator.feedback.helpers import flag, read, reply
from tests.builders import YOU


@pytest.mark.parametrize("real_names", [False, True])
def test_threads_travel_like_notes_and_admins_messages_like_the_history(
    world, tmp_path, real_names
):
    world.add_scenes()
    flag(world.a, {YOU: "Theo"}, {YOU: "Or Priya?"})
    reply(world.expert, "Theo."), read(world.a)
    world.admin("POST", f"members/{world.a.member.pk}/messages/", {"text": "Hello, Kim."})
    file = tmp_path / "bakery.dramatis.zip"
    file.write_bytes(export_bytes(world.project, format="archive", real_names=real_names))
    command("import_corpus", "copy", file)

    copy = Project.objects.get(slug="copy")
    [message] = Message.objects.filter(thread__answer__project=copy)
    assert (message.thread.question, message.text, message.read) == ("Or Priya?", "Theo.", True)
    assert message.author.project == copy and Answer.objects.get(project=copy).saw_reply
    assert DirectMessage.objects.filter(member__project=copy).count() == real_names
