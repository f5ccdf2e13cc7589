"""Signing in, links, passwords and tokens."""

import httpx
from playwright.sync_api import expect

from tests.browser.pages import accessible, button, choose_password, confirm, field, go, shows
from tests.server import PASSWORD


def sign_in(page, username, password=PASSWORD):
    field(page, "Username").fill(username)
    field(page, "Password").fill(password)
    page.keyboard.press("Enter")


def test_signing_in_leads_back_to_the_page_that_was_asked_for(team, visit):
    path = f"/projects/{team.project()}/scenes?state=open"
    page = visit(None, path)
    expect(field(page, "Username")).to_be_focused()
    sign_in(page, "owner", "not the password")
    expect(page.get_by_role("alert")).to_have_text("The name or the password is wrong.")
    sign_in(page, "owner")
    expect(field(page, "State")).to_have_value("open")
    assert page.url == team.url + path


def test_signing_in_never_leads_to_another_origin(team, visit):
    # The same server under another name, which is another origin.
    page = visit(None, f"/sign-in?next=//localhost:{team.installation.port}/account")
    sign_in(page, "owner")
    expect(page).to_have_url(f"{team.url}/")


def test_a_link_survives_slips_and_works_once(team, visit):
    slug = team.project()
    body = {"username": "link-lee", "role": "annotator", "new_account": True}
    path = team.admin("POST", f"projects/{slug}/members/", body)["link"]
    page = visit(None, path)
    expect(field(page, "Username")).to_have_value("link-lee")
    field(page, "Password").fill(PASSWORD)
    field(page, "Password again").fill("something else")
    button(page, "Save and sign in").click()
    expect(field(page, "Password again")).to_be_focused()
    shows(page, "The two passwords differ.")
    accessible(page)
    choose_password(page, "short", "Save and sign in")
    shows(page, "too short")
    choose_password(page, PASSWORD, "Save and sign in")
    expect(page).to_have_url(f"{team.url}/projects/{slug}")
    page.goto(path)
    shows(page, "This link has been used or has expired.")


def test_a_demo_link_signs_in_at_once_and_an_annotator_is_offered_only_their_pages(team, visit):
    page = visit(None, team.installation.link("Annotator"))
    shows(page, "Account: demo-annotator")
    shows(page, "This is the demo.")
    offered = page.get_by_role("navigation").get_by_role("link")
    expect(offered).to_have_text(["Overview", "My scenes", "Messages 1 new", "Guidelines"])
    page.goto("/projects/the-bakery-demo/settings")
    shows(page, "This page is for admins")
    page.goto(f"/projects/{team.project()}")
    shows(page, "There is no such project, or you are not a member of it.")
    page.goto("/nowhere")
    shows(page, "There is no such page")


def test_a_token_a_new_password_and_signing_out(team, visit):
    page = visit(team.member(team.project(), "account-ada"), "/account")
    button(page, "New token").click()
    field(page, "Name").fill("Notebook")
    button(page, "Create").click()
    headers = {"Authorization": f"Bearer {field(page, 'Token').input_value()}"}
    confirm(page, "Done")

    def status():
        url = f"{team.url}/api/v1/projects/"
        return httpx.get(url, headers=headers, trust_env=False).status_code

    assert status() == 200
    button(page, "Revoke Notebook").click()
    confirm(page, "Revoke")
    shows(page, "You have no tokens.")
    assert status() == 401

    field(page, "Current password").fill(PASSWORD)
    field(page, "New password").fill("rye-and-caraway")
    field(page, "New password again").fill("rye-and-caraway")
    button(page, "Change password").click()
    shows(page, "✓ Changed")
    button(page, "Sign out").click()
    sign_in(page, "account-ada", "rye-and-caraway")
    shows(page, "Account: account-ada")


def test_an_ended_session_keeps_what_was_typed_and_then_asks_to_sign_in(team, visit):
    slug = team.project()
    page = visit(team.admin, f"/projects/{slug}/guidelines")
    button(page, "Edit").click()
    field(page, "Text").fill("Mark every name.")
    # A read that is still on its way would be refused too, and lead to the sign-in page.
    page.wait_for_load_state("networkidle")
    page.context.clear_cookies(name="dramatis_session")
    button(page, "Save").click()
    shows(page, "You have been signed out.")
    go(page, "Members")
    page.wait_for_url("**/sign-in?next=*members")
    sign_in(page, "owner")
    go(page, "Guidelines")
    expect(field(page, "Text")).to_have_value("Mark every name.")
