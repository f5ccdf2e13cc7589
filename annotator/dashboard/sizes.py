"""How many mentions each scene has, as far as that is known before anyone labels it."""

from dataclasses import dataclass
from typing import Any

from django.db.models import F, Func, IntegerField
from django.db.models.functions import Coalesce, NullIf

from annotator.corpus.models import Project, Scene

#: In the Friends dev file. It stands in until some of the project's own mentions are found.
MENTIONS_PER_LINE = 1.8


class ArrayLength(Func):
    """Of a JSON array, which then need not leave the database."""

    function = "json_array_length"
    output_field = IntegerField()

    def as_postgresql(self, compiler: Any, connection: Any, **options: Any) -> Any:
        return self.as_sql(compiler, connection, function="jsonb_array_length", **options)


@dataclass(frozen=True)
class Sizes:
    #: By the scene's id. Never zero, since any scene takes some reading.
    mentions: dict[int, float]
    #: The scenes whose size is a guess from their lines.
    guessed: set[int]
    #: Those of them in which mentions have yet to be looked for.
    unmarked: set[int]


def sizes_of(project: Project) -> Sizes:
    suggested = NullIf(ArrayLength("suggestions__content__mentions"), 0)
    rows = list(
        Scene.objects.filter(project=project).values_list(
            "id",
            Coalesce(suggested, ArrayLength("suggestions__spans")),
            F("settlement__counts__utterances"),
        )
    )
    known = [(found, lines or 0) for _, found, lines in rows if found is not None]
    total, their_lines = sum(found for found, _ in known), sum(lines for _, lines in known)
    per_line = total / their_lines if total and their_lines else MENTIONS_PER_LINE
    unmarked = {pk for pk, found, _ in rows if found is None}
    # Nothing is found at all in a language without word lists.
    guessed = unmarked if total else {pk for pk, _, _ in rows}
    mentions = {
        pk: max(per_line * (lines or 0) if pk in guessed else found, 1) for pk, found, lines in rows
    }
    return Sizes(mentions, guessed, unmarked)
