"""The data card: what a reader of the corpus needs to know about how it was made."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from django.db.models import Count, Q, QuerySet, Sum
from django.utils.text import get_text_list

from annotator.adjudication.models import Appearance
from annotator.annotation.models import Answer
from annotator.corpus.cast import cast_members
from annotator.corpus.history import count
from annotator.corpus.labels import unpack
from annotator.corpus.language import name_of
from annotator.corpus.models import Label, Project, Scene, SceneText
from annotator.corpus.tags import tags_of
from annotator.dashboard import agreement
from annotator.exchange.exporting import card_models, pseudonyms
from annotator.exchange.exporting.card_text import escaped, table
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
    counted, labels = _counted(project), _complete_labels(project)
    checked = card_models.has_checking(project, counted)
    groups = _groups(project)
    plural = "two or more, or with a group," if groups else "two or more"
    sections = [
        f"# {escaped(project.name)}",
        "Dialogue in which each mention of a person is linked to the set of characters that it "
        f"refers to. A mention with {plural} is plural. Made with Dramatis.",
        *_language(project),
        *_sizes(project),
        *groups,
        *_tags(project),
        *_settling(project, checked),
        *(card_models.checking(project, counted, labels) if checked else ()),
        *_agreement(agreement.summary(project), checked),
        *_assistance(project),
        *_annotators(project, real_names),
    ]
    return "\n\n".join(sections) + "\n"


def _complete_labels(project: Project) -> QuerySet[Label]:
    return Label.objects.filter(project=project, scene__state=Scene.State.COMPLETE)


def _language(project: Project) -> list[str]:
    if not project.language:
        return []
    edited = ", ".join(name for name in LISTS if name in project.word_lists)
    text = f"Language: {escaped(name_of(project.language))}. Its code is {project.language}."
    return [f"{text} Word lists that the project edited: {escaped(edited)}." if edited else text]


def _sizes(project: Project) -> list[str]:
    counts: dict[str, Counter[str]] = {split: Counter() for split in Scene.Split.values}
    complete = project.scenes.filter(state=Scene.State.COMPLETE)
    texts = SceneText.objects.filter(scene__in=complete).values_list("scene__split", "utterances")
    for split, utterances in texts.iterator(500):
        tokens = sum(len(words) for turn in utterances for words in turn["sentences"])
        counts[split].update(Scenes=1, Utterances=len(utterances), Tokens=tokens)
    labels = _complete_labels(project).values_list("scene__split")
    for split, every, plural in labels.annotate(Count("id"), n=Count("id", filter=Q(plural=True))):
        counts[split].update(Mentions=every, Plural=plural)
    counts["all"] = sum(counts.values(), Counter())
    columns = ["Scenes", "Utterances", "Tokens", "Mentions", "Plural"]
    rows = [[split, *(found[column] for column in columns)] for split, found in counts.items()]
    text = (
        f"Complete scenes: {complete.count():,} of {project.scenes.count():,}. "
        f"Episodes among them: {complete.values('episode').distinct().count():,}. "
        f"Cast members: {cast_members(project).count():,}."
    )
    if singular := complete.filter(singular_only=True, final=True).count():
        text += f" Scenes from files that left plurals unmarked: {singular:,}."
    return ["## Size", text, table(["Split", *columns], rows)]


def _groups(project: Project) -> list[str]:
    cast = cast_members(project).filter(group=True)
    labelled = Appearance.objects.filter(scene__state=Scene.State.COMPLETE, labels__gt=0)
    own = project.entities.filter(group=True, scene__isnull=False, pk__in=labelled.values("entity"))
    if not (cast.exists() or own.exists()):
        return []
    text = (
        "A group is several people under one name, and a mention of one is plural. Where its "
        "members are all known, a mention of exactly those people is labelled with the group."
    )
    rows = [
        [name, found.count(), found.filter(all_known=True).count()]
        for name, found in (("In the cast", cast), ("Of one scene", own))
    ]
    return ["## Groups", text, table(["Groups", "Count", "With all members known"], rows)]


def _tags(project: Project) -> list[str]:
    if not (tags := tags_of(project)):
        return []
    counts: Counter[int] = Counter()
    tagged = _complete_labels(project).exclude(tags="").values_list("tags").annotate(Count("id"))
    for packed, number in tagged:
        counts.update(dict.fromkeys(unpack(packed), number))
    rows = [[escaped(t.name), escaped(t.help) or "-", counts[t.id]] for t in tags.values()]
    text = "A label has the tags that at least half of the answers gave, or that an expert chose."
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
        *rechecks_note(project.scenes.filter(state=Scene.State.COMPLETE)),
    ]


def rechecks_note(scenes: QuerySet[Scene]) -> list[str]:
    waiting = scenes.aggregate(all=Sum("rechecks", default=0))["all"]
    mentions = count(waiting, "mention still waits", "mentions still wait")
    note = f"{mentions} for an expert's look after a correction of the text, and may be wrong."
    return [note] if waiting else []


def _agreement(report: Mapping[str, Any], checked: bool) -> list[str]:
    answers = "full answers" if checked else "answers"
    if not report["scenes"]:
        return ["## Agreement", f"No scene has two {answers}, so there is no agreement to report."]
    by_people = " The figures come from people's full answers alone, without the checking model."
    quoted = [f"“{escaped(form)}”" for form in report["first_person"]]
    harder = {f"All but {get_text_list(quoted, 'and')}": report["without_first_person"]["all"]}
    kinds = {
        "All": report["all"],
        "Singular": report["singular"],
        "Plural": report["plural"],
        **(harder if quoted else {}),
        "In assisted scenes": report["assisted"]["all"],
        "In unassisted scenes": report["unassisted"]["all"],
    }
    keys = ("items", "observed", "kappa", "alpha_masi")
    return [
        "## Agreement",
        f"Scenes with two or more {answers}: {report['scenes']:,}. An item is a span that both "
        "annotators marked, and its category is its whole set. A figure is undefined when there "
        f"are no items, or only one category.{by_people if checked else ''}",
        table(
            ["Mentions", "Items", "Observed", "Cohen's kappa", "Krippendorff's alpha (MASI)"],
            ([name, *(figures[key] for key in keys)] for name, figures in kinds.items()),
        ),
        table(
            ["Marking the same spans", "F1"],
            [["All", report["mention_f1"]], ["Plural", report["plural_mention_f1"]]],
        ),
    ]


def _counted(project: Project) -> QuerySet[Answer]:
    return Answer.objects.filter(project=project, standing=Answer.Standing.COUNTED)


def _assistance(project: Project) -> list[str]:
    assisted = _counted(project).exclude(assisted_by=None)
    outcomes: Counter[str] = Counter()
    for found in assisted.values_list("latest__outcomes", flat=True).iterator():
        outcomes.update(found)
    text = (
        f"Answers that started from suggested characters: {assisted.count():,} of "
        f"{_counted(project).count():,}."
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


def _annotators(project: Project, real_names: bool) -> list[str]:
    names = pseudonyms.member_names(project, real_names)
    by_member = _counted(project).values_list("member").order_by("member")
    counts = by_member.annotate(Count("id"), partial=Count("id", filter=Q(asked__isnull=False)))
    rows = [[escaped(names[member]), every, partial] for member, every, partial in counts]
    headings = ["Annotator", "Counted answers"] + ["Partial"] * any(row[2] for row in rows)
    shown = table(headings, (row[: len(headings)] for row in rows))
    return ["## Annotators", shown] if rows else []
