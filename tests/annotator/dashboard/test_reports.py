from collections import Counter
from datetime import timedelta
from importlib import import_module
from io import StringIO

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import connection
from django.utils import timezone
from scipy.stats import binomtest

from annotator.adjudication.models import Report, Settlement
from annotator.annotation.models import Answer
from annotator.dashboard import audit, cache
from annotator.dashboard.statistics import season_of
from annotator.exchange.importing.plan import Mode
from annotator.jobs.models import Job, Worker
from tests.builders import SHE, THEM, WE, YOU, YOU_GUYS, YOU_PLURAL, I, make_scene, run_jobs

SECTIONS = ["pace", "agreement", "pairs", "disagreements", "audit", "statistics"]
HARDER = "without_first_person"
A = {I: "Nadia", YOU: "Theo", WE: "Nadia+Theo", SHE: "Priya", THEM: "~Cook"}
B = {I: "Nadia", YOU: "Priya", WE: "Nadia+Theo+Priya", THEM: "Theo"}


def section(world, name, **query):
    return world.admin("GET", f"dashboard/{name}/", query)["report"]


def annotate(world, first=A, second=B):
    world.add_scenes()
    world.a.label(first)
    world.b.label(second)


def test_an_empty_project_has_every_section_and_no_made_up_figure(world):
    found = {name: section(world, name) for name in SECTIONS}
    assert (found["pace"]["hours_left"], found["pace"]["periods"]) == (None, [])
    assert found["agreement"]["all"]["kappa"] is None
    assert found["agreement"]["all"]["reason"]
    assert found["pairs"] == {"count": 0, "results": []}
    assert (found["audit"]["union_is"], found["audit"]["corpus"]["accuracy"]) == ("unknown", None)
    assert found["statistics"]["total"]["scenes"] == found["disagreements"]["spans"] == 0


def test_the_time_left_follows_the_last_week_and_ignores_imported_answers(world):
    world.add_scenes(10)
    world.load(make_scene("s10"), annotator="someone")
    for _ in range(7):
        world.a.label(A)
    now = timezone.now()
    mine = Answer.objects.filter(member=world.a.member).order_by("id")
    for answer, days in zip(mine, [20, 6, 6, 3, 2, 1, 1], strict=True):
        mine.filter(pk=answer.pk).update(submitted_at=now - timedelta(days), active_seconds=90)
    pace = section(world, "pace")
    assert (pace["missing_answers"], pace["recent_answers"], pace["unit"]) == (12, 6, "day")
    assert pace["hours_left"] == pytest.approx(2 * 7 * 24)
    assert pace["work_hours_left"] == pytest.approx(12 * 90 / 3600)
    assert [period["answers"] for period in pace["periods"]] == [1, *[0] * 13, 2, 0, 0, 1, 1, 2]


def test_agreement_can_be_narrowed_to_a_version_of_the_guidelines(world):
    annotate(world)
    world.add_scenes()
    world.a.label(A)
    world.configure(guidelines="Read the whole scene first.")
    world.b.label(B)
    annotate(world, A, A)
    for path in ("agreement/", "dashboard/agreement/"):
        replies = [world.expert("GET", path, {"guidelines_version": v}) for v in (1, 2)]
        first, second = (reply.get("report", reply) for reply in replies)
        assert (first["scenes"], first["all"]["observed"]) == (1, 1 / 4)
        assert (second["scenes"], second["all"]["observed"]) == (1, 1)
        assert (
            "no version 3"
            in world.expert.refused("GET", path, {"guidelines_version": 3})["message"]
        )
    found = section(world, "agreement")
    assert (found["scenes"], found["mixed_scenes"]) == (3, 1)
    assert [(v["version"], v["all"]["items"]) for v in found["versions"]] == [(1, 4), (2, 5)]
    assert section(world, "pairs", guidelines_version=2)["results"][0]["scenes"] == 1
    call_command("agreement", world.slug, guidelines=2, stdout=(out := StringIO()))
    assert out.getvalue().startswith("1 scenes")


def test_two_of_three_answers_on_one_version_are_compared_as_if_alone(world):
    world.configure(overlap=3)
    annotate(world)
    alone = world.expert("GET", "agreement/")["all"]
    world.configure(guidelines="New.")
    world.c.label(A)
    assert world.expert("GET", "agreement/", {"guidelines_version": 1})["all"] == alone


def test_agreement_is_broken_down_by_time_help_and_pair(world):
    annotate(world)
    world.add_scenes()
    world.c.label(A)
    world.a.label(A)
    Answer.objects.filter(scene=world.scene("s1")).update(
        submitted_at=timezone.now() - timedelta(days=3), assisted_by=0
    )
    world.configure(plural_policy="cautious")
    found, summary = section(world, "agreement"), world.expert("GET", "agreement/")
    for kind in ("all", "singular", "plural"):
        for mine, theirs in ((found, summary), (found[HARDER], summary[HARDER])):
            assert {name: mine[kind][name] for name in theirs[kind]} == pytest.approx(theirs[kind])
    assert (found["unit"], [p["all"]["observed"] for p in found["periods"]]) == ("day", [1 / 4, 1])
    assert (found["assisted"]["all"]["observed"], found["unassisted"]["all"]["observed"]) == (
        1 / 4,
        1,
    )

    def pairs(**query):
        rows = section(world, "pairs", **query)["results"]
        return [("".join(name[-1] for name in r["annotators"]), r["all"]["items"]) for r in rows]

    assert pairs() == [("ab", 4), ("ac", 5)]
    assert pairs(order="items") == [("ac", 5), ("ab", 4)]
    assert pairs(search="R-C") == [("ac", 5)]


def test_a_pairs_kappa_keeps_each_person_on_one_side_whoever_submits_first(world):
    world.add_scenes(2)
    mine, theirs = {I: "Nadia", YOU: "Theo"}, {I: "Nadia", YOU: "Priya"}
    for person, sets in ((world.a, mine), (world.b, theirs), (world.b, theirs), (world.a, mine)):
        person.label(sets)
    [pair] = section(world, "pairs")["results"]
    assert pair["all"]["kappa"] == pytest.approx((1 / 2 - 1 / 4) / (1 - 1 / 4))


def test_disagreements_are_counted_by_word_and_pair_and_open_their_examples(world):
    annotate(world)
    annotate(world, {YOU: "Theo", YOU_PLURAL: "Nadia"}, {YOU: "Priya", YOU_PLURAL: "Nadia"})
    found = section(world, "disagreements")
    assert [
        tuple(w[k] for k in ("words", "spans", "differing", "unmarked")) for w in found["words"]
    ] == [
        ("you", 3, 2, 0),
        ("she", 1, 1, 1),
        ("them", 1, 1, 0),
        ("we", 1, 1, 0),
    ]
    assert {frozenset(pair["names"]): pair["spans"] for pair in found["confused"]} == {
        frozenset({"Theo", "Priya"}): 2,
        frozenset({"Theo", "#GENERIC#"}): 1,
        frozenset({"Priya", None}): 1,
    }
    for pair in found["confused"]:
        examples = world.expert("GET", "disagreements/", {"confused": pair["pair"]})
        assert examples["count"] == pair["spans"]
    assert world.expert("GET", "disagreements/", {"confused": f"{10**30}:-1"})["count"] == 0
    keys = ("differing", "for_experts", "united", "united_but_decided", "could_unite")
    assert [found[key] for key in keys] == [5, 4, 1, 0, 0]
    world.expert.decide("s1", {WE: "Nadia+Theo", YOU: "Theo"})
    assert [section(world, "disagreements")[key] for key in keys] == [5, 4, 1, 1, 0]
    world.configure(plural_policy="expert")
    assert [section(world, "disagreements")[key] for key in keys] == [5, 5, 0, 0, 1]


def test_a_span_that_is_ruled_out_is_no_label_and_an_overlap_is_one_dispute(world):
    annotate(world, {I: "Nadia", SHE: "Priya", YOU_PLURAL: "Theo"}, {I: "Nadia", YOU_GUYS: "Theo"})
    world.expert.decide("s1", {SHE: ""})

    def routes():
        found = world.expert("GET", "agreement/")["resolution"]
        assert found == section(world, "disagreements")["routes"]
        return {route: count for route, count in found.items() if count}

    assert routes() == {"agreed": 1, "disputed": 1}
    assert [section(world, "disagreements")[key] for key in ("for_experts", "disputes")] == [3, 2]
    world.configure(overlap=3)
    world.c.label({I: "Nadia", YOU_GUYS: "Theo", THEM: "Priya"})
    assert routes() == {"agreed": 1, "majority": 1}


def audited(world, truths):
    """A scene for each, with an agreed "I" and a united "we", which the expert takes for it."""
    world.configure(union_audit=1, agreed_audit=1)
    for number, truth in enumerate(truths, 1):
        annotate(world, {I: "Nadia", WE: "Nadia+Theo"}, {I: "Nadia", WE: "Nadia+Theo+Priya"})
        world.expert.decide(f"s{number}", {I: "Nadia", WE: truth})


def test_the_audit_warns_when_unions_do_not_match_the_expert(world):
    audited(world, ["Nadia+Theo"] * 3 + ["Nadia+Theo+Priya"])
    annotate(world, {I: "Nadia", WE: "Nadia+Theo"}, {I: "Nadia", WE: "Nadia+Priya"})
    # Having seen the answers the expert comes round, which the blind figure must not follow.
    world.expert.decide("s1", {WE: "Nadia+Theo+Priya"})
    found = section(world, "audit")
    keys = ("route", "labels", "pending", "audited", "matched", "upheld")
    assert [tuple(route[key] for key in keys) for route in found["routes"]] == [
        ("agreed", 1, 1, 4, 4, 4),
        ("union", 1, 1, 4, 1, 2),
    ]
    assert (found["intersection"]["accuracy"], found["union_is"]) == (3 / 4, "unsafe")
    assert found["corpus"]["accuracy"] == pytest.approx((8 + 1 + 1 / 4) / 10)
    world.configure(plural_policy="expert")
    assert section(world, "audit")["routes"][1]["audited"] == 4


def test_an_audit_leaves_the_figures_once_its_span_takes_another_route(world):
    audited(world, ["Nadia+Theo"])
    [theo], priya = world.ids("Theo"), world.ids("Priya")
    world.expert("POST", "merges/", {"entities": priya, "into": theo, "preview": False})
    assert audits(world) == [(1, 0), (0, 1)]


def audits(world):
    return [(route["audited"], route["outdated"]) for route in section(world, "audit")["routes"]]


def test_audits_outlast_a_higher_overlap(world):
    audited(world, ["Nadia+Theo"] * 2)
    world.configure(overlap=3)
    assert audits(world) == [(2, 0), (2, 0)]
    world.c.label({I: "Nadia", WE: "Nadia+Theo"})
    assert audits(world) == [(2, 0), (1, 1)]


def test_an_upgrade_puts_right_what_the_first_release_counted(world):
    audited(world, ["Nadia+Theo"])
    world.configure(overlap=3)
    annotate(world, {YOU_PLURAL: "Theo"}, {YOU_GUYS: "Theo"})
    world.project.scenes.filter(key="s2").update(closed=True)
    world.configure(plural_policy="cautious")
    run_jobs()
    for settlement in Settlement.objects.all():
        del settlement.counts["audited"], settlement.counts["overlapping"]
        settlement.counts["verdicts"], settlement.digest = [], 1
        settlement.save()
    assert (audits(world), section(world, "disagreements")["disputes"]) == ([(0, 0)] * 2, 2)
    migration = import_module("annotator.adjudication.migrations.0003_settle_again")
    migration.settle_again(apps, connection.schema_editor())
    assert [job.kind for job in run_jobs()] == ["settle"]
    assert (audits(world), section(world, "disagreements")["disputes"]) == ([(1, 0)] * 2, 1)


@pytest.mark.parametrize(
    ("matched", "audits", "verdict"),
    [
        (3, 3, "unknown"),
        (16, 16, "safe"),
        (7, 10, "doubtful"),
        (2, 3, "unknown"),
        (5, 10, "unsafe"),
    ],
)
def test_shares_have_wilsons_interval_and_union_needs_evidence_to_be_safe(matched, audits, verdict):
    found = audit.share([True] * matched + [False] * (audits - matched))
    assert found["interval"] == pytest.approx(
        binomtest(matched, audits).proportion_ci(method="wilson"), abs=1e-6
    )
    assert audit.safety(found) == verdict


def test_the_corpus_estimate_covers_only_what_was_audited():
    agreed, none = audit.share([True] * 9 + [False]), audit.share([])
    found = audit.estimate(Counter(agreed=50, imported=7), {"agreed": agreed, "union": none})
    assert (found["labels"], found["covered"]) == (57, 50)
    assert found["interval"] == pytest.approx(agreed["interval"])
    found = audit.estimate(Counter(agreed=50, union=1), {"agreed": agreed, "union": none})
    assert (found["accuracy"], found["reason"]) == (None, "No union label has been audited yet.")


@pytest.mark.parametrize(
    ("episode", "season"),
    [
        ("s01_e20", "1"),
        ("Show S10E2", "10"),
        ("season 2, episode 3", "2"),
        ("3x04", "3"),
        ("act2", ""),
        ("news1e2", ""),
        ("1920x1080", ""),
    ],
)
def test_a_season_is_read_from_the_episodes_id(episode, season):
    assert season_of(episode) == season


def test_the_statistics_count_complete_scenes_as_the_paper_does(world):
    cook = "Cook: I/Cook and you/Nadia feed them/#GENERAL# ."
    world.load(
        make_scene("s1", episode="s10_e01"),
        make_scene("s2", episode="s02_e01"),
        make_scene("s3", cook, episode="s02_e02", people=["Cook"]),
        mode=Mode.GOLD,
    )
    world.add_scenes()
    found = section(world, "statistics")
    assert [row["name"] for row in found["by_season"]] == ["2", "10"]
    assert found["by_season"][0] == {
        **{"name": "2", "episodes": 2, "scenes": 2, "utterances": 4, "speakers": 4},
        **{"singular": 8, "plural": 2, "mentions": 10, "clusters": 5, "entities": 4},
        "group_links": 0,
        "links": {"primary": 9, "secondary": 0, "generic": 1, "general": 1, "other": 1, "all": 0},
    }
    assert (found["total"]["speakers"], len(found["by_episode"]), found["left_out"]) == (4, 3, 1)
    world.expert("PATCH", f"entities/{world.ids('Theo')[0]}/", {"kind": "secondary"})
    assert section(world, "statistics")["total"]["links"]["secondary"] == 4


def test_a_report_is_computed_again_only_after_a_change(world):
    annotate(world)
    first = world.expert("GET", "agreement/")
    world.add_scenes()
    again = world.expert("GET", "agreement/")
    assert again["computed_at"] > first["computed_at"]
    work = world.a.next()
    world.a.save(work, A)
    world.expert.review("s1")
    assert world.expert("GET", "agreement/") == again


def test_a_large_project_shows_its_last_report_while_a_worker_makes_the_next(world, monkeypatch):
    monkeypatch.setattr(cache, "SMALL", 0)
    annotate(world)
    # With no worker to wait for, the request does it.
    assert section(world, "audit") is not None
    Worker.objects.create(name="w", queues=["default"], heartbeat_at=timezone.now())

    def state(**query):
        reply = world.expert("GET", "dashboard/agreement/", query)
        return reply["report"] and reply["report"]["scenes"], reply["updating"]

    assert [state(), state()] == [(None, True)] * 2
    assert Job.objects.filter(kind="report").count() == 1
    assert world.expert("GET", "agreement/")["scenes"] == 1
    run_jobs()
    assert state() == (1, False)
    annotate(world)
    assert state() == (1, True)
    assert world.expert("GET", "agreement/")["updating"]
    assert state(fresh=True) == (2, False)
    assert Report.objects.count() == 3
    assert world.admin("GET", "jobs/", {"kind": "report"})["count"] == 0
