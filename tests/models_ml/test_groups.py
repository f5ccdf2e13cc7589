from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from models_ml.groups import Group, Groups, is_plural
from models_ml.scenes import Mention, Scene, Span, Utterance, unlabelled

PEOPLE, NAMES = "abcde", "WXYZ"
sets = st.frozensets(st.sampled_from(PEOPLE + NAMES), min_size=1)


@st.composite
def groups(draw):
    """Each may hold people, and the groups before it."""
    members = (st.frozensets(st.sampled_from(PEOPLE + NAMES[:n])) for n in range(len(NAMES)))
    return Groups(
        {n: Group(draw(each), draw(st.booleans())) for n, each in zip(NAMES, members, strict=True)}
    )


@given(groups(), sets)
def test_naming_a_set_keeps_its_meaning_and_its_number(groups, entities):
    named = groups.named(entities)
    assert groups.expanded(named) == groups.expanded(entities)
    assert groups.named(named) == named
    assert is_plural(named, groups) == is_plural(entities, groups)
    assert is_plural(groups.expanded(entities), groups) == is_plural(entities, groups)


def test_groups_of_groups():
    known = Groups(
        {
            "Twins": Group(frozenset("ab"), all_known=True),
            "Pair": Group(frozenset("ab"), all_known=True),
            "Family": Group(frozenset(["Twins", "c"]), all_known=True),
            "Village": Group(frozenset(["Family"])),
        }
    )
    assert known.named(frozenset("abc")) == {"Family"}
    assert known.named(frozenset("ab")) == {"Twins"}
    assert known.named(frozenset(["Pair", "a"])) == {"Pair"}
    assert known.expanded(frozenset(["Village"])) == {"Village"}
    assert known.holding("a") == {"Twins", "Pair", "Family", "Village"}
    assert known.containing_itself() is None
    assert known.plus({"Twins": Group(frozenset(["Village"]))}).containing_itself() == "Twins"


def test_a_group_of_one_does_not_take_that_persons_mentions():
    known = Groups({"Alone": Group(frozenset("a"), all_known=True)})
    assert known.named(frozenset("a")) == {"a"}
    assert known.expanded(frozenset(["Alone"])) == {"Alone"}


def test_a_mention_is_plural_in_a_scene_where_its_entity_is_a_group():
    line = Utterance("u", ("Ann",), "they", (("they",),))
    mention = Mention(Span(0, 0, 0, 1), frozenset(["Parents"]))
    scene = Scene("s", "e", (line,), (mention,), frozenset(["Parents"]))
    with_group = replace(scene, groups=Groups({"Parents": Group()}))
    assert [each.mentions[0].plural for each in (scene, with_group)] == [False, True]
    assert not unlabelled(with_group).groups


@given(groups(), st.permutations(NAMES), st.integers(0, 4), st.integers(0, 4), sets)
def test_groups_in_layers_mean_what_they_do_in_one(every, order, first, second, entities):
    layered, flat = Groups(), {}
    for names in (order[:first], order[first:second], order[second:]):
        more = {name: every[name] for name in names}
        layered, flat = layered.plus(more), flat | more
    whole = Groups(flat)
    assert list(layered.items()) == list(whole.items())
    assert len(layered) == len(whole)
    assert layered.expanded(entities) == whole.expanded(entities)
    assert layered.named(entities) == whole.named(entities)
