"""Trying one scene, which must succeed before any other is sent."""

from typing import Any

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q

from annotator.adjudication import blindness
from annotator.adjudication.models import PendingAudit
from annotator.annotation.models import Answer
from annotator.corpus import guidelines, history, text
from annotator.corpus.models import Member, Project, Scene
from annotator.jobs.models import Job, Queue
from annotator.jobs.queue import job_kind
from annotator.jobs.run import Run
from annotator.learning.llm import calibrating, setup, wanted
from annotator.learning.llm.models import LanguageModel, Reply, language_model_of
from annotator.learning.llm.prompts import Asked, Briefing, settled_training_scenes
from annotator.learning.llm.replies import Ledger
from annotator.learning.models import LLM, source_named
from annotator.learning.sources.editing import find_or_add_source, put_to_use
from annotator.lib.errors import Conflict, NotFound, Refused
from models_ml.llm.labeller import Labeller
from models_ml.llm.outcomes import Failure, Labels
from models_ml.scenes import Span

_REMOVED = "That scene has been removed. Try again."


def scene_for(member: Member) -> Scene | None:
    """One that costs them little to see: settled, or else the last that they would be given."""
    project = member.project
    source = source_named(project, LLM)
    drafts = Answer.objects.filter(member=member, latest=None, skipped=False)
    scenes = Scene.objects.filter(project=project, is_check=False).exclude(
        guidelines.QUOTED
        | Q(pk__in=source.scenes if source else ())
        | Q(pk__in=drafts.values("scene"))
    )
    settled = Q(pk__in=settled_training_scenes(project).values("pk"))
    unaudited = ~Exists(PendingAudit.objects.filter(scene=OuterRef("pk")))
    for tier in (
        Q(llm_reply__trial__isnull=False),
        settled & unaudited,
        wanted.YET_TO_BE_SHOWN & Q(split=Scene.Split.TRAIN),
        Q(),
    ):
        if scene := scenes.filter(tier).order_by("-position").first():
            return scene
    return None


@transaction.atomic
def request(by: Member) -> Job:
    setup.check_can_send(setup.lock(by.project))
    if not (scene := scene_for(by)):
        raise Conflict("There is no scene to try it on. Import some first.", "no_scene")
    history.record(by, "models", f"Tried the language model on {history.place(scene)}.", scene)
    return try_job.enqueue(by.project_id, scene=scene.pk)


@job_kind("llm_try", Queue.LLM)
def try_job(run: Run) -> None:
    """Its row says nothing of the result, since every admin can read that."""
    project, scene_id = Project.objects.get(pk=run.job.project_id), run.job.arguments["scene"]
    project.check_writable()
    labeller = Labeller(setup.server_of(language_model_of(project)))
    briefing = Briefing.now(project, without=[scene_id])
    if not (found := briefing.ask([scene_id])):
        raise NotFound(_REMOVED)
    [asked], source = found, find_or_add_source(project, LLM)
    briefing.record(source)
    estimated = labeller.estimate([asked.question]).total
    with Ledger(source, labeller) as ledger:
        outcome = labeller.label(asked.question, run.progress)
        if isinstance(outcome, Failure):
            raise Refused(outcome.message)
        # Under self-review they may still annotate it, and must not have seen its model check.
        withheld = project.self_review and asked.stored.row.state == Scene.State.OPEN
        ledger.store(asked, outcome, estimated, use=not withheld)
    put_to_use(source)
    calibrating.refresh(project)
    with transaction.atomic():
        LanguageModel.objects.filter(project=project).update(tried=True)
        Reply.objects.filter(source=source, trial__isnull=False).update(trial=None)
        if not Reply.objects.filter(scene=scene_id).update(trial=_mentions(asked, outcome)):
            raise NotFound(_REMOVED)
        run.finish(f"The language model labelled one scene, for {outcome.tokens}.")


def _mentions(asked: Asked, labels: Labels) -> list[dict[str, Any]]:
    stored = asked.stored
    return [
        {
            "span": list(mention.span),
            "speakers": list(stored.scene.utterances[mention.span.utterance].speakers),
            **text.context(stored.row.text.utterances, mention.span),
            "entities": sorted(mention.entities),
            "sure": sure,
        }
        for mention, sure in zip(labels.prediction.mentions, labels.sure, strict=True)
    ]


def newest(project: Project) -> Reply | None:
    replies = Reply.objects.filter(source__project=project, trial__isnull=False)
    return replies.filter(text_version=F("scene__text__version")).select_related("scene").first()


@transaction.atomic
def reveal(member: Member) -> Reply:
    """The result may be the scene's model check, so it counts as having seen an answer."""
    if not (reply := newest(member.project)):
        raise NotFound("There is no result to show. Try it on a scene first.")
    blindness.record(member, {reply.scene_id: [Span(*each["span"]) for each in reply.trial or ()]})
    blindness.check_may_open(reply.scene, member)
    return reply
