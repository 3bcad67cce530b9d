"""The workbench as a reviewer meets it, in Chromium, at desktop and phone sizes."""

import json
import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web.support import BROKEN_OVER_PAGES, FLAWED, VERSIONS, contract, launch_chromium

SIZES = {"desktop": {"width": 1366, "height": 850}, "phone": {"width": 390, "height": 800}}
PATIENCE = 30_000
SELECT = """([selector, words]) => {
  const walker = document.createTreeWalker(document.querySelector(selector), NodeFilter.SHOW_TEXT);
  while (!walker.nextNode().data.includes(words));
  const [node, at] = [walker.currentNode, walker.currentNode.data.indexOf(words)];
  getSelection().setBaseAndExtent(node, at, node, at + words.length);
}"""


@pytest.fixture(scope="module")
def browser():
    if not shutil.which("chromium"):
        pytest.skip("needs Chromium")
    expect.set_options(timeout=PATIENCE / 2)
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture(params=SIZES)
def page(browser, web, request):
    """Fails its test on a script's error, a breach of the CSP, or a request that goes elsewhere."""
    base, faults = str(web.http.base_url), []
    with browser.new_context(base_url=base, viewport=SIZES[request.param]) as context:
        context.set_default_timeout(PATIENCE)
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda note: "Security Policy" in note.text and faults.append(note.text))
        page.on("request", lambda sent: base not in sent.url and faults.append(sent.url))
        page.size = request.param
        yield page
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        assert not faults


def start(page, files, kind="Find clauses"):
    page.goto("/")
    page.get_by_role("radio", name=kind).check()
    if isinstance(files, dict):
        files = [{"name": n, "mimeType": "text/plain", "buffer": b} for n, b in files.items()]
    page.set_input_files("#files", files)
    press(page, "Start")


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def show(page, side):
    if page.size == "phone":
        press(page, side)


def test_an_answer_is_read_and_corrected(page):
    more = f"The laws of Ohio govern <script>alert(1)</script> on a {page.size}."
    start(page, {"supply.txt": contract(more=more).replace(b"\n", b"\r\n")})
    law = page.locator('.item[data-key="Governing Law"]')
    law.locator("summary").click()
    law.locator(".quote", has_text="Utah").click()
    expect(page.locator("mark.current", has_text="Utah")).to_be_in_viewport()
    expect(page.locator("#contract")).to_contain_text("<script>alert(1)</script>")

    # The flour's emoji, two units to JavaScript, stands earlier in this paragraph.
    page.evaluate(SELECT, ["#contract", "very wee"])
    press(page, "Add as a clause")
    page.get_by_label("Clause type").fill("Delivery days")
    press(page, "Save")
    expect(page.locator('.item[data-key="Delivery days"] q')).to_have_text("every week")
    expect(page.locator("mark.current")).to_have_text("every week")

    show(page, "Results")
    law.locator("summary").click()
    press(law, "Correct")
    page.locator("dialog[open]").get_by_label("Answer").fill("Ohio")
    page.keyboard.press("Enter")
    expect(law.locator(".answer")).to_have_text("Ohio")
    page.reload()
    expect(law).to_contain_text("Corrected")
    page.get_by_text("Download", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Corrections as labels").click()
    questions = json.loads(download.value.path().read_text())["data"][0]["paragraphs"][0]["qas"]
    assert [question["question"] for question in questions] == ["Delivery days", "Governing Law"]


def test_a_quote_is_shown_on_both_of_its_pages(page):
    start(page, {"supply.pdf": BROKEN_OVER_PAGES})
    law = page.locator('.item[data-key="Governing Law"]')
    law.locator("summary").click()
    law.locator(".quote").first.click()
    expect(page.locator("#page-1 rect.current")).to_be_in_viewport()
    expect(page.locator("#page-2 rect.current")).to_have_count(1)
    assert 680 < float(page.locator("#page-1 rect.current").get_attribute("y")) < 700
    picture = page.request.get(page.locator("#page-1 image").get_attribute("href"))
    assert picture.body().startswith(b"\x89PNG")

    expect(page.locator("#page-2 text")).to_have_count(2)
    page.evaluate(SELECT, ["#page-2", "the State of Nevada"])
    press(page, "Use as Governing Law")
    expect(law.locator("q")).to_have_text("the State of Nevada")
    page.get_by_role("link", name="Text", exact=True).click()
    expect(page.locator("mark.current")).to_have_text("the State of Nevada")
    press(law, "Undo")
    expect(law).not_to_contain_text("Corrected")


def test_a_review_is_worked_through_by_keyboard(page):
    start(page, {"vendor.txt": FLAWED.read_bytes() + page.size.encode()}, "Review")
    count = int(page.locator("[data-tab=findings] span").inner_text())
    page.wait_for_selector("[data-tab=findings][aria-pressed=true]")
    page.keyboard.press("j")
    finding = page.locator(".item[open]")
    for part in ("Evidence", "Score", "Verifier", "Rewrite"):
        expect(finding.get_by_role("heading", name=part)).to_be_visible()
    for _ in range(finding.locator(".quote").count() + len(["Confirm", "Correct", "Reject"])):
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("[data-tab=findings] span")).to_have_text(str(count - 1))
    expect(finding.locator("summary").first).to_be_focused()
    press(finding, "Save as a precedent")
    page.get_by_role("textbox", name="Approved wording").fill(f"Approved on a {page.size}.")
    press(page, "Save to the playbook")
    expect(page.locator("#toast")).to_contain_text("Saved to the playbook")
    page.get_by_text("Download", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Redline").click()
    assert download.value.suggested_filename == "vendor.redline.docx"


def test_two_versions_are_compared(page):
    start(page, VERSIONS[:1], "Compare versions")
    expect(page.get_by_role("alert")).to_contain_text("takes two files")
    page.set_input_files("#files", VERSIONS[1])
    press(page, "Start")
    page.locator(".effects a").first.click()
    expect(page.locator(".pair:target .new ins").first).to_be_in_viewport()
    old, new = (page.locator(f".names .{side}").bounding_box() for side in ("old", "new"))
    assert (old["y"] == new["y"]) == (page.size == "desktop")


def test_a_folder_is_sorted_filtered_found_again_and_deleted(page, tmp_path):
    (folder := tmp_path / f"{page.size} room").mkdir()
    for name, law in (("a.txt", "Utah"), ("b.txt", "Iowa"), ("c.txt", "Texas"), ("d.xls", "")):
        (folder / name).write_bytes(contract(law))
    page.goto("/")
    page.set_input_files("#folder", folder)
    press(page, "Start")
    expect(page.get_by_text("1 other file skipped")).to_be_visible()
    expect(page.locator("#progress")).to_have_count(0)
    page.get_by_role("link", name="Governing Law").click()
    names = page.locator("tbody th")
    expect(names).to_have_text(["b.txt", "c.txt", "a.txt"])
    page.get_by_role("searchbox").fill("texas")
    expect(names).to_have_text(["c.txt"])
    page.get_by_role("link", name="Texas").click()
    expect(page.locator("mark.current")).to_contain_text("Texas")

    page.goto("/jobs")
    page.get_by_role("searchbox").fill(folder.name)
    expect(page.locator(".jobs a")).to_have_count(1)
    page.locator(".jobs a").click()
    page.get_by_text("Job", exact=True).click()
    press(page, "Delete…")
    press(page, "Delete")
    page.wait_for_url(re.compile(r"/jobs$"))
    page.get_by_role("searchbox").fill(folder.name)
    expect(page.get_by_text("No job matches")).to_be_visible()


@pytest.mark.parametrize("page", ["desktop"], indirect=True)
def test_progress_is_live_and_a_job_can_be_cancelled(page, web):
    job = web.start({f"{number}.txt": FLAWED.read_bytes() for number in range(300)})
    page.goto(f"/jobs/{job}")
    expect(page.locator("#progress")).to_contain_text(re.compile(r"[1-9]\d* of 300 files read"))
    expect(page.locator("tbody th a").first).to_be_visible()
    press(page, "Cancel")
    expect(page.get_by_text("Cancelled after")).to_be_visible()
