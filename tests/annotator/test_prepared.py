import pytest

from annotator.corpus.models import Scene
from annotator.prepared import prepared


def scenes(slug, positions, backwards, after):
    found = Scene.objects.filter(project__slug=slug, position__in=positions, position__gt=after)
    return found.select_related("text").order_by("-position" if backwards else "position")


def test_it_gives_what_the_plain_query_gives_for_any_arguments(world, django_assert_num_queries):
    world.add_scenes(4)
    fast = prepared(scenes)
    for arguments in [
        (world.slug, [1, 2], False, 0),
        (world.slug, [4, 3], False, 0),
        (world.slug, {4, 3}, True, 0),
        (world.slug, [1, 2, 2], True, 1),
        (world.slug, [], True, 1),
        ("it's %s", [1, 2], False, 0),
    ]:
        assert fast(*arguments) == list(scenes(*arguments))
    Scene.objects.filter(position=1).update(key="renamed")
    with django_assert_num_queries(1):
        first, _ = fast(world.slug, [1, 2], False, 0)
        assert (first.key, len(first.text.utterances)) == ("renamed", 3)


def test_a_query_that_computes_with_its_argument_is_refused(db):
    with pytest.raises(TypeError, match="unchanged"):
        prepared(lambda position: Scene.objects.filter(position=position + 1))(1)
