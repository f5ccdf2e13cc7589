from collections import Counter
from dataclasses import replace
from itertools import count, islice

import pytest

from annotator.corpus.splits import NO_DEV, initial_split
from annotator.lib.hashing import draw
from tests.builders import make_scene


def keys_that_draw(split):
    return (key for n in count() if initial_split(key := f"k{n}") == split)


def work(*groups):
    """Each group is its size and the split that it draws. A group of one is a whole scene."""
    keys = {split: keys_that_draw(split) for split in ("train", "dev")}
    scenes = []
    for size, split in groups:
        key = next(keys[split])
        parts = (make_scene(f"{key}-{n}" if n else key, "Ada: Yes") for n in range(size))
        scenes += (replace(part, part_of=key if size > 1 else "") for part in parts)
    return scenes


def sizes(world, split):
    """Of the groups in that split."""
    rows = world.project.scenes.filter(split=split).values_list("key", "part_of")
    return sorted(Counter(part_of or key for key, part_of in rows).values())


@pytest.mark.parametrize(
    ("groups", "train", "dev"),
    [
        ([(5, "train"), (4, "train"), (6, "train")], [5, 6], [4]),
        ([(4, "dev"), (4, "dev"), (4, "dev")], [4, 4], [4]),
        ([(9, "dev"), (3, "train"), (4, "train")], [4, 9], [3]),
        ([(3, "dev"), (2, "train"), (7, "train")], [2, 7], [3]),
        ([(8, "train"), (1, "train"), (3, "train"), (1, "train")], [3, 8], [1, 1]),
        ([(11, "dev"), (1, "train")], [11], [1]),
        ([(6, "dev"), (6, "train")], [6, 6], []),
        ([(12, "dev")], [12], []),
        ([(3, "dev")], [3], []),
    ],
)
def test_parts_are_held_out_together_and_leave_enough_to_train_on(world, groups, train, dev):
    world.load(*work(*groups))
    assert (sizes(world, "train"), sizes(world, "dev")) == (train, dev)
    assert world.project.events.filter(text__endswith=NO_DEV).exists() == (
        not dev and sum(train) >= 10
    )


def test_whole_scenes_with_the_lowest_draws_fill_dev(world):
    world.load(*work(*[(1, "train")] * 10))
    lowest = sorted(islice(keys_that_draw("train"), 10), key=lambda key: draw("split", key))[:2]
    assert {scene.key for scene in world.project.scenes.filter(split="dev")} == set(lowest)


def test_assigning_one_part_moves_the_others_and_those_imported_later(world):
    *scenes, late = work((1, "train"), (2, "train"), (4, "train"))
    world.load(*scenes)
    body = {"scenes": [world.scene(scenes[-1].id).pk], "split": "test"}
    assert world.admin("POST", "bulk/split/", body | {"preview": True})["lines"][:2] == [
        "3 scenes will move to test.",
        "That includes 2 other parts that you did not choose: "
        "the parts of a long scene share a split.",
    ]
    assert sizes(world, "test") == []
    world.admin("POST", "bulk/split/", body | {"preview": False})
    assert (sizes(world, "train"), sizes(world, "test")) == ([1, 2], [3])
    world.load(late)
    assert (sizes(world, "train"), sizes(world, "test")) == ([1, 2], [4])
