"""What is in sight on a phone, before anyone scrolls."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import button, field, link, routes, shows, tour
from tests.browser.workbench import (
    CELLAR,
    KITCHEN,
    Workbench,
    adjudicate,
    annotate,
    answered,
    corpus,
)
from tests.chromium import accessibility_violations

PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}
OTHER = "Known only from other scenes"
FIRST = ["Nadia: [We|Nadia,Theo] bake.", "Priya: No.", "Theo: Do [you|Nadia] hear?"]
SECOND = ["Nadia: [We|Nadia,Priya] bake.", "Priya: No.", "Theo: Do [you|Priya] hear?"]

# The middle of each edge, since a rounded corner belongs to what is behind it.
_IN_SIGHT = """element => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    return [[left + 2, y], [right - 2, y], [x, top + 2], [x, bottom - 2]].every(
        point => element.contains(document.elementFromPoint(...point))
    );
}"""
_PAST_THE_EDGE = """controls => controls
    .filter(control => control.getBoundingClientRect().right > document.body.clientWidth)
    .map(control => control.textContent)"""


def in_sight(*locators):
    """Whole, on the screen, and under nothing else."""
    for locator in locators:
        expect(locator).to_be_visible()
        assert locator.evaluate(_IN_SIGHT), locator


def person(page, name):
    return button(page.locator(".choices"), name)


def choose(page, name):
    """With a click: a script's taps on one name come so fast that they are a double tap."""
    person(page, name).click()


def test_the_editor_shows_the_word_and_its_speakers_together(team, visit):
    editor = annotate(team, visit, **PHONE)
    page = editor.page
    in_sight(editor.word("I"), editor.word("bake"), editor.card, editor.save_status)
    in_sight(*(person(page, name) for name in ("Nadia", "Theo", "Priya", "Ilse")))
    assert accessibility_violations(page) == []

    page.get_by_role("combobox").tap()
    page.keyboard.type("Il")
    in_sight(*page.get_by_role("option").all(), page.get_by_role("option").first)
    editor.press("Escape")

    for _ in range(6):
        choose(page, "Nadia")
        in_sight(page.locator(".mention.current .word"))
    in_sight(page.locator(".ready"))

    editor.button("Guidelines").tap()
    in_sight(page.locator(".sheet-tabs"), page.locator(".mention.current .word"))

    page.goto(f"/projects/{editor.slug}/my-scenes")
    in_sight(page.get_by_role("link", name="Continue: "))


def test_each_step_of_the_tutorial_shows_its_task_its_word_and_its_verdict(team, visit):
    slug = team.project()
    page = visit(team.member(slug, "phone-ann"), f"/projects/{slug}/tutorial", **PHONE)
    editor = Workbench(page)
    word, verdict = page.locator(".mention.current .word"), page.locator(".verdict")
    for step, mentions in enumerate([2, 3, 3, 2, 1, 2, 4], 1):
        shows(page, f"step {step} of 7")
        in_sight(page.locator(".instructions > p"), word, person(page, "Theo"))
        if step in (4, 5):
            in_sight(person(page, "Nobody in particular"), person(page, OTHER))
        for _ in range(mentions):
            choose(page, OTHER)
            in_sight(word, verdict)
        # Clicks, for the reason in `choose`.
        editor.button("Submit").click()
        in_sight(editor.button("Show me"), word)
        editor.button("Show me").click()
        shows(page, "Submit to go on")
        editor.button("Submit").click()
    in_sight(link(page, "Start annotating"))


def test_an_expert_sees_the_word_and_both_answers(team, visit):
    slug = answered(team, [FIRST], [SECOND], plural_policy="expert")
    review = adjudicate(team, visit, slug, **PHONE)
    first, second, *_ = review.page.locator(".options button").all()
    in_sight(review.word("We"), first, second, review.button("Next scene"), review.save_status)
    assert accessibility_violations(review.page) == []

    # A choice far down the panel does not leave the next answers out of sight.
    choose(review.page, OTHER)
    review.at("you")
    in_sight(first, second)
    review.press("Control+z")
    review.at("We")

    # Two notices would push the last line out of sight.
    review.page.context.set_offline(True)
    review.press("a Control+Enter")
    review.shows("Your last decisions are not saved yet.")
    expect(review.word("you")).to_be_in_viewport(ratio=1)


def test_a_worker_sees_how_to_start_and_their_code(team, visit):
    slug = team.project()
    team.upload(slug, corpus(CELLAR), mode="text")
    codes = {"finished_code": "DONE", "screened_out_code": "OUT", "no_work_code": "EMPTY"}
    body = {"name": "Loaves", "consent": "We keep your answers.", "scenes": 1, **codes}
    token = team.admin("POST", f"projects/{slug}/studies/", body)["token"]
    page = visit(None, f"/study/{token}?PROLIFIC_PID=5f3a&STUDY_ID=a&SESSION_ID=b", **PHONE)
    in_sight(page.get_by_label("agree to take part"), button(page, "Start"))
    page.get_by_label("agree to take part").tap()
    button(page, "Start").tap()
    shows(page, "step 1 of 7")

    headers = {"X-CSRFToken": {c["name"]: c["value"] for c in page.context.cookies()}["csrftoken"]}
    tutorial = f"/api/v1/projects/{slug}/me/tutorial/"
    assert page.request.post(tutorial, data={"active_seconds": 90}, headers=headers).ok
    page.goto(f"/projects/{slug}/annotate")
    editor = Workbench(page)
    # It comes after the scene, and moves the text from under a tap.
    shows(page, "0 of 1 scenes done.")
    editor.button("Confirm line").tap()
    editor.button("Submit").last.tap()
    in_sight(field(page, "Your completion code"), page.get_by_role("button", name="Copy"))


@pytest.fixture
def busy(team):
    """A project with a row in most of its tables."""
    slug = answered(team, [FIRST, CELLAR], [SECOND, CELLAR])
    team.member(slug, "phone-ann")
    team.upload(slug, corpus(KITCHEN).replace(b"scene-", b"later-"), mode="text")
    team.admin("POST", f"projects/{slug}/answers/next/")
    team.admin("POST", f"projects/{slug}/invitations/", {"role": "annotator"})
    return slug


def test_lists_show_every_column_without_scrolling_sideways(team, visit, busy):
    page = visit(team.admin, "/", **PHONE)
    lists = ("scenes", "episodes", "mentions/disagreements", "history")
    for path in tour(page, [f"/projects/{busy}/{each}" for each in lists]):
        expect(page.get_by_role("cell").first).to_be_visible()
        assert page.get_by_role("cell").evaluate_all(_PAST_THE_EDGE) == [], path


@pytest.mark.slow
def test_no_page_has_a_button_past_the_edge(team, visit, busy):
    page = visit(team.admin, "/", **PHONE)
    inside = [f"/projects/{busy}/{path}" for path in routes("PROJECT_PAGES")]
    for path in tour(page, [*(f"/{path}" for path in routes("SITE_PAGES")), *inside]):
        assert page.evaluate("document.documentElement.scrollWidth") <= 390, path
        assert page.locator("button, .button").evaluate_all(_PAST_THE_EDGE) == [], path
