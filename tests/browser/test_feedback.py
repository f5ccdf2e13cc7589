"""A question goes to an expert and back, an annotator reads feedback, and an admin writes."""

from playwright.sync_api import expect

from tests.browser.pages import MARKUP, accessible, button, field, link, no_markup, shows
from tests.browser.workbench import adjudicate, corpus

PHONE = {"width": 375, "height": 667}
SCENE = [
    "Nadia: I told you that we open at five.",
    "Theo: Did she see the van?",
    "Priya: My key is lost.",
]
YOU, WE, SHE = [0, 0, 2, 3], [0, 0, 4, 5], [1, 0, 1, 2]


def submit(client, slug, *mentions):
    """Each mention is a span, its names, and perhaps a flag's note."""
    work = client("POST", f"projects/{slug}/answers/next/")["answer"]
    ids = {entity["name"]: entity["id"] for entity in work["entities"]}
    marked = [
        {"span": span, "entities": [ids[name] for name in names.split()], "note": "".join(note)}
        for span, names, *note in mentions
    ]
    body = {"revision": work["revision"], "content": {"mentions": marked}}
    client("POST", f"projects/{slug}/answers/{work['id']}/submit/", body)


def fits(page):
    no_markup(page)
    accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def test_a_question_gets_its_reply_and_the_answer_its_feedback(team, visit):
    slug = team.project()
    ann, bob = team.member(slug, "asking-ann"), team.member(slug, "asking-bob")
    team.upload(slug, corpus(SCENE), mode="text")
    submit(ann, slug, (YOU, "Theo", f"Or Priya? {MARKUP}"), (WE, "Nadia Theo"), (SHE, "Priya"))
    submit(bob, slug, (YOU, "Theo"), (WE, "Nadia Priya"), (SHE, "Priya"))

    expert = adjudicate(team, visit, slug).page
    shows(expert, "Or Priya?")
    expert.keyboard.press("Shift+N")
    reply = expert.locator(".message-box textarea")
    one_row = reply.bounding_box()["height"]
    for text in ("Yes.\nNo.", "A reply that runs over several rows stays in sight. " * 4):
        reply.fill(text)
        assert reply.evaluate("box => box.scrollHeight <= box.clientHeight")
    reply.clear()
    assert reply.bounding_box()["height"] == one_row
    expert.keyboard.type("Theo answers her.")
    expert.keyboard.press("Enter")
    expect(expert.locator(".thread-messages")).to_contain_text("Expert: Theo answers her.")
    fits(expert)

    page = visit(ann, f"/projects/{slug}", viewport=PHONE)
    shows(page, "You have 1 new reply.")
    fits(page)
    link(page, "Messages 1 new").click()
    page.get_by_role("link", name="Read: “you”").click()
    shows(page, "you can no longer revise")
    button(page, "Read the reply").click()
    shows(page, "Theo answers her.")
    expect(link(page, "Messages")).to_be_visible()
    field(page, "Your answer, if you have one").fill(f"Thanks. {MARKUP}")
    page.keyboard.press("Enter")
    expect(page.locator(".from-annotator")).to_contain_text("Thanks.")
    fits(page)

    expert.reload()
    button(expert, "No reply needed").click()
    expect(button(expert, "No reply needed")).to_have_count(0)
    scene = expert.url.rpartition("/")[2].partition("?")[0]
    decision = {"decisions": [{"span": SHE, "entities": []}], "note": f"A boat. {MARKUP}"}
    team.people["editor-eve"]("POST", f"projects/{slug}/scenes/{scene}/decisions/", decision)

    link(page, "My scenes").click()
    link(page, "See the feedback").click()
    page.get_by_role("link", name="Compare").click()
    difference = page.locator(".difference")
    expect(difference).to_contain_text("1 of 2: “we”")
    expect(difference).to_contain_text("The labelNadia, Priya and Theo")
    page.keyboard.press("ArrowRight")
    expect(page.locator("mark.current")).to_have_text("she")
    expect(difference).to_contain_text("Not a mention")
    expect(difference).to_contain_text("A boat.")
    fits(page)


def test_an_admin_writes_to_an_annotator_who_answers(team, visit):
    slug = team.project()
    ann = team.member(slug, "asking-ann")
    admin = visit(team.admin, f"/projects/{slug}/annotators")
    admin.get_by_role("button", name="Write").click()
    expect(field(admin, "Your message")).to_be_focused()
    admin.keyboard.type(f"Take your time. {MARKUP}")
    button(admin, "Send").click()
    expect(admin.locator(".from-admin")).to_contain_text("Take your time.")

    page = visit(ann, f"/projects/{slug}/annotate")
    link(page, "1 new message").click()
    shows(page, "Take your time.")
    field(page, "Your answer").fill("I will.")
    button(page, "Send").click()
    expect(page.locator(".from-annotator")).to_contain_text("I will.")
    fits(page)

    admin.reload()
    expect(link(admin, "People 1 new")).to_be_visible()
    admin.get_by_role("button", name="the answer of asking-ann").click()
    shows(admin.get_by_role("dialog"), "I will.")
    expect(admin.get_by_text("has answered a message")).to_have_count(0)
    fits(admin)
