"""Partial answers: a second person labels only where the first and the checking model differ."""

from collections.abc import Iterable
from typing import Any

from annotator.annotation.models import ModelCheck
from annotator.corpus.models import Project, Scene
from annotator.corpus.text_versions import TextVersion
from models_ml.scenes import Span

#: A value of `Answer.asked`.
Asked = dict[str, Any]


def write_asked(spans: Iterable[Span], text: TextVersion) -> Asked:
    return {"spans": [list(span) for span in sorted(spans)], "text_version": text.number}


def asked_in(asked: Asked | None, text: TextVersion) -> frozenset[Span] | None:
    """The spans as this text has them. None for a full answer."""
    if asked is None:
        return None
    followed = text.follow_all([Span(*span) for span in asked["spans"]], asked["text_version"])
    return frozenset(now.span for now in followed.values())


def to_ask(scene: Scene, project: Project) -> Asked | None:
    """What a new answer to this scene is asked for. The caller holds its row."""
    if scene.needs is None or project.checking != Project.Checking.SECOND:
        return None
    return ModelCheck.objects.filter(scene=scene).values_list("to_ask", flat=True).first()
