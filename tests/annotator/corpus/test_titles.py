from dataclasses import replace

from annotator.corpus import history
from annotator.exchange.importing.plan import Mode
from tests.builders import make_scene

TITLES = ["4.5 (1 of 2)", "4.5 (2 of 2)", "12A", "1. Akt", "INT. DECK - DAY", ""]


def titled(world, **options):
    world.load(*(replace(make_scene(f"s{n}"), title=t) for n, t in enumerate(TITLES, 1)), **options)
    return world.project.scenes.order_by("position")


def test_messages_name_scenes_by_their_titles(world):
    scenes = titled(world)
    assert [history.place(scene).removeprefix("e1, ") for scene in scenes] == [
        *("scene 4.5 (1 of 2)", "scene 4.5 (2 of 2)", "scene 12A"),
        *("1. Akt", "INT. DECK - DAY", "scene 6"),
    ]
    some = scenes.filter(number__in=[1, 2, 3, 5])
    assert history.places(some) == "e1, scene 4.5 (1 of 2) to scene 12A, INT. DECK - DAY"


def test_a_scene_is_found_by_its_title(world):
    titled(world)
    found = world.admin("GET", "scenes/", {"search": "deck"})["results"]
    assert [(scene["key"], scene["title"]) for scene in found] == [("s5", "INT. DECK - DAY")]


def test_a_check_scene_is_named_as_it_is_in_anyones_context(world):
    titled(world, mode=Mode.GOLD).filter(key="s3").update(is_check=True)
    world.load(make_scene("open"))
    context = world.a("GET", f"answers/{world.a.next()['id']}/episode/")["results"]
    assert [scene["title"] for scene in context] == [*TITLES, ""]
    world.configure(qualification_scenes=1)
    check = world.b.next()["scene"]
    del check["utterances"], check["text_version"], context[2]["lines"]
    assert check == context[2]
