"""A request reads its project first, and may then wait for a lock while the settings change."""

from annotator.annotation import answers, leases
from annotator.corpus.members import membership
from tests.builders import WE


def test_a_submit_settles_by_the_policy_that_holds_when_it_writes(world, monkeypatch):
    world.add_scenes()
    world.a.label({WE: "Nadia+Theo"})
    work, submit = world.b.next(), answers.submit

    def overtaken(*arguments):
        world.configure(plural_policy="expert")
        return submit(*arguments)

    monkeypatch.setattr(answers, "submit", overtaken)
    world.b.submit(work, {WE: "Nadia+Priya"})
    assert (world.scene().state, world.labels()) == ("disputed", {})


def test_a_claim_counts_slots_by_the_overlap_that_holds_when_it_writes(world):
    world.add_scenes()
    asking = membership(world.a.user, world.slug)
    world.configure(overlap=1)
    leases.next_answer(asking)
    assert world.b.next() is None
