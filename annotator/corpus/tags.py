"""The tags that a project has for mentions, such as "quoted"."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from annotator.corpus.models import Project
from annotator.lib.errors import Refused
from models_ml.scenes import Span

MAX_TAGS = 12

#: The ids of the tags on each span that has any.
Tagged = dict[Span, frozenset[int]]


class Tag(NamedTuple):
    """An entry of `Project.tags`, which stores its `_asdict()`."""

    #: Its number in the project. Answers store it, so it is never given to another tag.
    id: int
    name: str
    #: A capital letter from A to Z, or a digit.
    key: str
    help: str
    #: Answers keep it, but nothing shows it.
    removed: bool = False


def tags_of(project: Project) -> dict[int, Tag]:
    """Those in use, by id."""
    return {each["id"]: Tag(**each) for each in project.tags if not each["removed"]}


def describe(project: Project) -> list[dict[str, Any]]:
    return [tag._asdict() for tag in tags_of(project).values()]


def check(project: Project, ids: Iterable[int]) -> None:
    """One that was removed passes, since a page may have been open all the while."""
    if unknown := set(ids) - {each["id"] for each in project.tags}:
        raise Refused(f"This project has no tag number {min(unknown)}.")


def read_tags(mentions: Iterable[Mapping[str, Any]]) -> Tagged:
    return {Span(*each["span"]): frozenset(each["tags"]) for each in mentions if each.get("tags")}
