"""The data card: what a reader of the corpus needs to know about how it was made."""

from collections import Counter

from django.db.models import Count, Q, QuerySet, Sum

from annotator.adjudication.models import Appearance, Decision
from annotator.annotation.models import Answer
from annotator.corpus.cast import cast_members
from annotator.corpus.history import count
from annotator.corpus.labels import unpack
from annotator.corpus.language import name_of
from annotator.corpus.models import Correction, Entity, Label, Project, Scene, SceneText
from annotator.corpus.tags import tags_of
from annotator.dashboard import audit
from annotator.exchange import details
from annotator.exchange.exporting import card_models, card_quality, pseudonyms
from annotator.exchange.exporting.card_text import bullets, escaped, paragraph, table
from models_ml.word_lists import LISTS

_ROUTES = {
    "agreed": "All annotators gave the same set",
    "union": "Plural answers differed, and were united",
    "majority": "A strict majority of three or more",
    "expert": "An expert decided",
    "single": "One annotator, unchecked",
    "imported": "Came with the file",
}
_MODEL_ROUTE = {"model": "One annotator and the checking model gave the same set"}
_POLICIES = {
    "union": "Differing plural answers were united.",
    "cautious": "Differing plural answers were united where that is safe, else went to an expert.",
    "expert": "Differing plural answers went to an expert.",
}


def write(project: Project, real_names: bool = False) -> str:
    """Call it inside a snapshot. It holds no date, so the same state gives the same card."""
    scenes = project.scenes.all()
    scope = (
        "Sizes and the counts of labels are those of the complete scenes. Agreement, the audit "
        "and the counts of answers and people also take in the scenes that are not complete."
    )
    sections = [
        f"# {escaped(project.name)}",
        *introduction(project),
        *([scope] if scenes.exclude(state=Scene.State.COMPLETE).exists() else []),
        *sizes(project),
        *tags(project),
        *method(project, scenes),
        *_annotators(project, real_names),
    ]
    return "\n\n".join(sections) + "\n"


def introduction(project: Project) -> list[str]:
    found = details.of(project)
    has_groups = any(groups.exists() for groups in _groups_by_kind(project).values())
    plural = "two or more, or with a group," if has_groups else "two or more"
    authors = map(str, details.authors(found))
    facts = {"Authors": "; ".join(authors), "Licence": found.licence, "Published at": found.url}
    sources = [line for line in found.sources.splitlines() if line]
    return [
        *(paragraph(each) for each in found.description.split("\n\n") if each.strip()),
        "Dialogue in which each mention of a person is linked to the set of characters that it "
        f"refers to. A mention with {plural} is plural. Made with Dramatis.",
        *(f"{name}: {escaped(value)}" for name, value in facts.items() if value),
        *_language(project),
        *(["Sources of the text:", bullets(sources)] if sources else []),
    ]


def method(project: Project, scenes: QuerySet[Scene]) -> list[str]:
    """How the labels were made. Answers, agreement and audits are those of `scenes`."""
    counted, labels = _counted(project).filter(scene__in=scenes), _complete_labels(project)
    checked = card_models.has_checking(project, counted)
    audits = audit.report(project, scenes)
    return [
        *_settling(project, checked),
        *(card_models.checking(project, counted, labels, audits) if checked else ()),
        *card_quality.agreement_section(project, scenes, checked),
        *card_quality.audit_section(audits),
        *_assistance(project, counted),
        *_people(scenes, counted),
    ]


def _complete_labels(project: Project) -> QuerySet[Label]:
    return Label.objects.filter(project=project, scene__state=Scene.State.COMPLETE)


def _language(project: Project) -> list[str]:
    if not project.language:
        return []
    edited = ", ".join(name for name in LISTS if name in project.word_lists)
    text = f"Language: {escaped(name_of(project.language))}. Its code is {project.language}."
    return [f"{text} Word lists that the project edited: {escaped(edited)}." if edited else text]


def sizes(project: Project) -> list[str]:
    counts: dict[str, Counter[str]] = {split: Counter() for split in Scene.Split.values}
    complete = project.scenes.filter(state=Scene.State.COMPLETE)
    texts = SceneText.objects.filter(scene__in=complete).values_list("scene__split", "utterances")
    for split, utterances in texts.iterator(500):
        tokens = sum(len(words) for turn in utterances for words in turn["sentences"])
        counts[split].update(Scenes=1, Lines=len(utterances), Tokens=tokens)
    labels = _complete_labels(project).values_list("scene__split")
    for split, every, plural in labels.annotate(Count("id"), n=Count("id", filter=Q(plural=True))):
        counts[split].update(Mentions=every, Plural=plural)
    counts["all"] = sum(counts.values(), Counter())
    columns = ["Scenes", "Lines", "Tokens", "Mentions", "Plural"]
    rows = [[split, *(found[column] for column in columns)] for split, found in counts.items()]
    text = (
        f"Complete scenes: {complete.count():,} of {project.scenes.count():,}. "
        f"Episodes among them: {complete.values('episode').distinct().count():,}. "
        f"Cast members: {cast_members(project).count():,}. "
        "A line is a speech, or a stage direction or heading that stands by itself."
    )
    standing = Correction.objects.filter(scene__in=complete, undoes=None, undone_by=None)
    if corrected := standing.values("scene").distinct().count():
        text += f" Scenes that the project corrected after importing them: {corrected:,}."
    if singular := complete.filter(singular_only=True, final=True).count():
        text += f" Scenes from files that left plurals unmarked: {singular:,}."
    return ["## Size", text, table(["Split", *columns], rows), *_groups(project)]


def _groups_by_kind(project: Project) -> dict[str, QuerySet[Entity]]:
    labelled = Appearance.objects.filter(scene__state=Scene.State.COMPLETE, labels__gt=0)
    own = project.entities.filter(group=True, scene__isnull=False, pk__in=labelled.values("entity"))
    return {"In the cast": cast_members(project).filter(group=True), "Of one scene": own}


def _groups(project: Project) -> list[str]:
    kinds = _groups_by_kind(project)
    if not any(groups.exists() for groups in kinds.values()):
        return []
    text = (
        "A group is several people under one name, and a mention of one is plural. Where its "
        "members are all known, a mention of exactly those people is labelled with the group."
    )
    rows = [
        [name, found.count(), found.filter(all_known=True).count()] for name, found in kinds.items()
    ]
    return ["## Groups", text, table(["Groups", "Count", "With all members known"], rows)]


def tags(project: Project, described: bool = True) -> list[str]:
    if not (in_use := tags_of(project)):
        return []
    counts: Counter[int] = Counter()
    tagged = _complete_labels(project).exclude(tags="").values_list("tags").annotate(Count("id"))
    for packed, number in tagged:
        counts.update(dict.fromkeys(unpack(packed), number))
    rows = [[escaped(t.name), escaped(t.help) or "-", counts[t.id]] for t in in_use.values()]
    text = "A label has the tags that at least half of the answers gave, or that an expert chose."
    if not described:
        return ["## Tags", text, table(["Tag", "Mentions"], ([name, n] for name, _, n in rows))]
    return ["## Tags", text, table(["Tag", "Meaning", "Mentions"], rows)]


def _settling(project: Project, checked: bool) -> list[str]:
    labels = _complete_labels(project).values_list("how")
    found = labels.annotate(Count("id"), n=Count("id", filter=Q(plural=True)))
    counts = {how: (every, plural) for how, every, plural in found}
    routes = _ROUTES | _MODEL_ROUTE if checked else _ROUTES
    rows = [[how, meaning, *counts.get(how, (0, 0))] for how, meaning in routes.items()]
    but = ", except as the next section says" if checked else ""
    return [
        "## How labels were settled",
        f"Annotators for each scene: {project.overlap}, working blind{but}. "
        f"{_POLICIES[project.plural_policy]} Experts are asked to check "
        f"{project.union_audit * 100:g}% of unions and {project.agreed_audit * 100:g}% of agreed "
        f"labels. The guidelines are at version {project.guidelines_version}.",
        table(["Route", "Meaning", "Mentions", "Plural"], rows),
        *rechecks_remark(project.scenes.filter(state=Scene.State.COMPLETE)),
    ]


def rechecks_remark(scenes: QuerySet[Scene]) -> list[str]:
    waiting = scenes.aggregate(all=Sum("rechecks", default=0))["all"]
    mentions = count(waiting, "mention still waits", "mentions still wait")
    remark = f"{mentions} for an expert's look after a correction of the text, and may be wrong."
    return [remark] if waiting else []


def _counted(project: Project) -> QuerySet[Answer]:
    return Answer.objects.filter(project=project, standing=Answer.Standing.COUNTED)


def _assistance(project: Project, counted: QuerySet[Answer]) -> list[str]:
    assisted = counted.exclude(assisted_by=None)
    outcomes: Counter[str] = Counter()
    for found in assisted.values_list("latest__outcomes", flat=True).iterator():
        outcomes.update(found)
    text = (
        f"Answers that started from suggested characters: {assisted.count():,} of "
        f"{counted.count():,}."
    )
    if not outcomes:
        return ["## Suggestions", text, *card_models.sources(project, assisted)]
    rows = ([name, outcomes[name]] for name in ("confirmed", "changed", "rejected"))
    return [
        "## Suggestions",
        f"{text} Suggestions draw annotators towards the same answer, so agreement in unassisted "
        "scenes is the stricter figure.",
        table(["Suggestions that were", "Count"], rows),
        *card_models.sources(project, assisted),
    ]


def _people(scenes: QuerySet[Scene], counted: QuerySet[Answer]) -> list[str]:
    annotators = set(counted.values_list("member", flat=True).distinct())
    decisions = Decision.objects.filter(scene__in=scenes)
    experts = set(decisions.values_list("member", flat=True).distinct())
    text = (
        f"Annotators whose answers count: {len(annotators):,}. "
        f"Experts who decided or audited: {len(experts):,}."
    )
    if both := len(annotators & experts):
        text += f" People who did both: {both:,}."
    excluded = Answer.objects.filter(scene__in=scenes, standing=Answer.Standing.EXCLUDED)
    if number := excluded.values("member").distinct().count():
        text += f" Annotators who were excluded, and whose answers count for nothing: {number:,}."
    return ["## Who worked on it", text]


def _annotators(project: Project, real_names: bool) -> list[str]:
    names = pseudonyms.member_names(project, real_names)
    by_member = _counted(project).values_list("member").order_by("member")
    counts = by_member.annotate(Count("id"), partial=Count("id", filter=Q(asked__isnull=False)))
    rows = [[escaped(names[member]), every, partial] for member, every, partial in counts]
    headings = ["Annotator", "Counted answers"] + ["Partial"] * any(row[2] for row in rows)
    shown = table(headings, (row[: len(headings)] for row in rows))
    return ["## Annotators", shown] if rows else []
