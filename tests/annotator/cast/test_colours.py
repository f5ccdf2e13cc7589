from annotator.cast.colours import COLOURS, choose
from tests.builders import make_scene


def test_the_leads_have_colours_that_nobody_in_their_scenes_has():
    leads = {who: range(30) for who in range(4)}
    small_parts = {who: [who % 30] for who in range(4, 100)}
    scenes_of = leads | small_parts
    chosen = choose(scenes_of, {})
    for scene in range(30):
        colours = [chosen[who] for who, scenes in scenes_of.items() if scene in scenes]
        assert len(set(colours)) == len(colours)
    assert set(chosen.values()) == set(range(COLOURS))


def test_an_import_colours_new_speakers_and_changes_nobodys_colour(world):
    def colours():
        return {each["name"]: each["colour"] for each in world.a("GET", "cast/")["results"]}

    world.add_scenes()
    before = colours()
    assert sorted(before.values()) == [0, 1, 2]
    world.load(*(make_scene(f"n{n}", f"Ilse: I came {n} .", "Theo: Yes .") for n in range(3)))
    assert colours() == before | {"Ilse": 3}
