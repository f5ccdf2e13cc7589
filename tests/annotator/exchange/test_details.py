import pytest

from annotator.exchange import details
from annotator.exchange.details import Author
from annotator.exchange.models import Details
from annotator.lib.errors import Conflict, Refused


def test_only_what_is_given_changes_and_the_history_says_what(world):
    by, before = world.admin.member, world.project.events.count()
    details.save(by, {"licence": " CC  BY 4.0 ", "description": "One.\r\n\r\nTwo. "})
    details.save(by, {"licence": "CC BY 4.0"})
    details.save(by, {"url": "doi:10.1234/a#b"})
    found = details.of(world.project)
    assert (found.licence, found.description) == ("CC BY 4.0", "One.\n\nTwo.")
    assert found.url == "https://doi.org/10.1234/a%23b"
    assert [event.text for event in world.project.events.order_by("id")[before:]] == [
        "Changed the corpus's description and licence.",
        "Changed the corpus's address.",
    ]


def test_only_a_comma_marks_a_family_name(world):
    lines = "van Family, Given  Names\n\nA Lab\n{A University, North}\n孔子\nA Lab"
    assert details.authors(details.save(world.admin.member, {"authors": lines})) == [
        Author("van Family", "Given Names"),
        Author("A Lab"),
        Author("A University, North"),
        Author("孔子"),
    ]


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("authors", "One, A., Two, B.", "not one author"),
        ("authors", "One; Two", "not one author"),
        ("authors", ", Given", "not one author"),
        ("authors", "{ }", "not one author"),
        ("sources", "a\0b", "control character"),
        ("licence", "x" * 201, "at most 200"),
        ("url", "javascript:alert(1)", "a web address"),
        ("url", "ftps://example.org/corpus", "a web address"),
    ],
)
def test_bad_details_are_refused_whole(world, name, value, message):
    with pytest.raises(Refused, match=message) as refused:
        details.save(world.admin.member, {"description": "Fine.", name: value})
    assert refused.value.field == name
    assert not Details.objects.exists()


def test_an_archived_project_keeps_its_details(world):
    world.project.archived = True
    world.project.save()
    with pytest.raises(Conflict, match="archived"):
        details.save(world.admin.member, {"licence": "MIT"})


def test_a_licence_is_known_only_by_its_whole_name():
    assert details.known_licence("cc-by-nc 4.0").spdx == "CC-BY-NC-4.0"
    assert [details.known_licence(each.name) for each in details.LICENCES] == [*details.LICENCES]
    assert not any(map(details.known_licence, ["", "CC BY", "MIT, for the labels alone"]))
