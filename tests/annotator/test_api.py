"""Values that JSON can carry, but that no database or reply can."""

import pytest

HALF = r'"\ud800"'


def send(person, method, path, text):
    return person.refused(method, path, text, content_type="application/json")


@pytest.mark.parametrize("number", ['"nan"', '"inf"', "1e999"])
def test_a_number_that_is_none_is_refused(world, number):
    world.add_scenes()
    draft = f'{{"content": {{"mentions": []}}, "revision": 0, "active_seconds": {number}}}'
    for error in (
        send(world.admin, "PATCH", "settings/", f'{{"threshold": {number}}}'),
        send(world.a, "PUT", f"answers/{world.a.next()['id']}/draft/", draft),
    ):
        assert (error["status"], len(error["fields"])) == (400, 1)


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("invitations/", f'{{"role": {HALF}}}'),
        ("members/", f'{{"username": {HALF}, "role": "expert", "new_account": true}}'),
        ("/studies/check/", f'{{"token": "t", "query": {{{HALF}: null}}}}'),
    ],
)
def test_half_a_character_is_refused_even_where_the_error_quotes_it(world, path, body):
    assert send(world.admin, "POST", path, body)["status"] == 400


@pytest.mark.parametrize("name", [HALF, r'"\u0000"'])
def test_a_key_that_cannot_be_stored_is_refused(world, name):
    form = {"text": "Nadia: Hello.", "choices": f'{{"merges": {{{name}: "Nadia"}}}}'}
    assert world.admin.refused("POST", "imports/", form, format="multipart")["status"] == 400
