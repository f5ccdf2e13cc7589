"""Labelled scenes with groups, in the forms that models learn from."""

from collections.abc import Sequence
from dataclasses import replace

from models_ml.scenes import Character, Scene, cast_groups


def with_groups(scenes: Sequence[Scene], cast: Sequence[Character]) -> Sequence[Scene]:
    """A caller may say in the cast alone which names are groups."""
    groups = cast_groups(cast)
    return [replace(each, groups=groups.plus(each.groups)) for each in scenes] if groups else scenes


def with_members(scene: Scene) -> Scene:
    """With its members in place of each group whose members are all known."""
    if not scene.groups:
        return scene
    mentions = (replace(m, entities=scene.groups.expanded(m.entities)) for m in scene.mentions)
    return replace(scene, mentions=tuple(mentions))
