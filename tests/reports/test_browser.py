"""The report and the dashboard in headless Chromium."""

import shutil

import pytest
from support.runs import D2S, HOSTILE, load, row, write_run

from opconform.cli import main
from opconform.reports.text import rerun_command
from opconform.reports.views import write_views

S2D = {"op": "space_to_depth", "shape": [1, 1, 2, 2], "block_size": 2}
PASSES = [row(f"s/ok{i}", case=S2D) for i in range(120)]
FAILURES = [
    row("s/swapped", "mismatch", "computed DCR", diagnosis="wrong_mode"),
    row(HOSTILE, "error", HOSTILE, case=D2S | {"dtype": "int8"}),
    row("s/old", "crash", known="rule"),
]


@pytest.fixture(scope="module")
def browser(need):
    need("chromium", "playwright")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update"]
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=quiet)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    root = tmp_path_factory.mktemp("pages")
    before = [(case, *row("")[1:]) for case, *_ in FAILURES]
    old = write_run(root / "old", {"ort==1.0": [*PASSES, *before]})
    new = write_run(root / "new", {"ort==2.0": [*PASSES, *FAILURES], "jax:x=<img>": PASSES[:1]})
    write_views(new, *load(new))
    assert main(["dashboard", str(old), str(new), "--out", str(root / "site")]) == 0
    return root


@pytest.fixture
def page(browser):
    """Fails its test on any console error, alert or request that leaves the disk."""
    context = browser.new_context(offline=True)
    page, trouble = context.new_page(), []
    page.on("console", lambda note: note.type in ("error", "warning") and trouble.append(note.text))
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
    page.on("request", lambda sent: sent.url.startswith("file:") or trouble.append(sent.url))
    yield page
    context.close()
    assert trouble == []


def listed(page, number):
    page.get_by_text(f"Matching: {number} case").wait_for()
    return page.locator("#rows .id").all_text_contents()


def test_report_filters_and_shares_them(page, folder):
    page.goto((folder / "new/report.html").as_uri())
    assert len(listed(page, 124)) == 100
    page.get_by_text("Show more").click()
    assert len(listed(page, 124)) == 124
    page.locator("#grid tbody").get_by_text("2 new").click()
    assert listed(page, 2) == ["s/swapped", HOSTILE]
    page.select_option("[name=dtype]", "int8")
    page.reload()
    assert listed(page, 1) == [HOSTILE]
    page.get_by_text("Clear").click()
    listed(page, 124)
    page.fill("[name=q]", "COMPUTED dcr")
    assert listed(page, 1) == ["s/swapped"]


def test_report_draws_a_case_and_quotes_its_command(page, folder):
    page.goto((folder / "new/report.html").as_uri())
    page.locator("#rows a").nth(0).click()
    page.locator("dialog .tensor").first.wait_for()
    cells = page.locator("dialog .tensor span")
    assert cells.all_text_contents() == list("12341324")
    assert page.locator("dialog .wrong").all_text_contents() == ["3", "2"]
    assert cells.nth(1).get_attribute("style") == cells.nth(6).get_attribute("style")
    assert cells.nth(1).get_attribute("style") != cells.nth(5).get_attribute("style")
    page.keyboard.press("Escape")
    page.wait_for_url(lambda url: "case=" not in url)
    page.locator("#rows a").nth(1).click()
    page.locator("dialog[open]").wait_for()
    assert page.locator("dialog h2").text_content() == HOSTILE
    assert page.locator(".command").text_content() == rerun_command(
        "my cases.yaml", "ort==2.0", HOSTILE
    )
    assert page.locator("img").count() == 0


def test_dashboard_answers_first_then_drills_down(page, folder):
    index = (folder / "site/index.html").as_uri()
    page.goto(index)
    assert page.locator("h1").text_content() == "3 cases broke on ort==2.0"
    assert page.locator(".verdict .package").text_content() == "ort 1.0 → 2.0"
    assert "<img src=x onerror=alert(1)>" in page.locator(".verdict").text_content()
    page.locator(".verdict").get_by_text("s/swapped").click()
    page.locator("dialog .wrong").first.wait_for()
    assert page.locator(".command").text_content().endswith("-k s/swapped")

    page.goto(index)
    page.select_option("[name=state]", "new")
    assert page.locator("#defect-rows tr:visible").count() == 2
    page.fill("[name=q]", "wrong_mode")
    page.reload()
    page.locator("#defect-rows tr:visible .main a").click()
    page.locator(".wrong").first.wait_for()
    assert "First seen in 2.0" in page.locator("main").text_content()


def test_every_page_fits_a_phone_and_shows_markup_as_text(page, folder):
    page.set_viewport_size({"width": 375, "height": 700})
    for path in sorted(folder.rglob("*.html")):
        page.goto(path.as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") <= 375, path
        assert page.locator("img:not([src$='.svg'])").count() == 0, path
