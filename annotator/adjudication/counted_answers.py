"""Submitted answers as settling reads them."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import F, QuerySet

from annotator.adjudication.model_say import ModelName
from annotator.annotation import partial
from annotator.annotation.content import Content
from annotator.annotation.models import Answer


@dataclass(frozen=True)
class CountedAnswer:
    """A counted answer, as last submitted."""

    id: int
    member_id: int
    content: Content
    #: The model whose entities its author was shown.
    assisted_by: ModelName | None
    asked: partial.Asked | None
    guidelines_version: int
    submitted_at: datetime


def load_answers(answers: QuerySet[Answer]) -> dict[int, list[CountedAnswer]]:
    """Submitted answers as they would count, by scene."""
    found = defaultdict(list)
    for row in answers.order_by("submitted_at", "id").values(
        *("scene_id", "id", "member_id", "asked", "submitted_at"),
        *("assisted_by", "assisted_by_starter", "assisted_by_source"),
        content=F("latest__content"),
        guidelines_version=F("latest__guidelines_version"),
    ):
        values: dict[str, Any] = dict(row)
        model = ModelName(
            *(values.pop(f"assisted_by{part}") for part in ("", "_starter", "_source"))
        )
        values["assisted_by"] = None if row["assisted_by"] is None else model
        found[values.pop("scene_id")].append(CountedAnswer(**values))
    return found
