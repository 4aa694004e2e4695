"""report.html in headless Chromium."""

import json

import numpy as np
import pandas as pd
import pytest
from support.runs import D2S, HOSTILE, finding, row, write_run

from opconform.cli import main
from opconform.harness.case import from_definition
from opconform.harness.diagnosis.evidence import Observation
from opconform.harness.diagnosis.sample import sample
from opconform.harness.operators import OPERATORS
from opconform.harness.results import plan, runfolder
from opconform.harness.text import visible
from opconform.reports import listing
from opconform.reports.defects import FailingCase
from opconform.reports.summary import Summary
from opconform.reports.views import write_views

PHONE, DESK = {"width": 390, "height": 664}, {"width": 1280, "height": 720}
S2D = {"op": "space_to_depth", "shape": [1, 1, 2, 2], "block_size": 2}
FLIP = {"op": "flip", "shape": [1, 8, 2, 3], "axes": [0]}
REASON = "The kernel forgets the last row. " * 9 + "The end."
RULE = {"id": "lost-row", "target": "a", "reason": REASON, "url": "https://vendor.example/1"}
COLOURED = "\x1b[1;31mno kernel\x1b[0m \u202eexe.txt"
SIX = np.arange(6)
TENTHS = SIX.astype("float32") / 10


def returning(name, expected, actual, diagnosis):
    drawn = sample(Observation(expected, expected, actual))
    return row(name, findings=[finding(diagnosis=diagnosis)._replace(sample=drawn)])


ROWS = [
    *(row(f"s/ok{i}", case=S2D) for i in range(60)),
    row("s/no", "unsupported", "no such call"),
    row("s/swapped", "mismatch", "computed DCR", diagnosis="wrong_mode"),
    row(HOSTILE, "error", HOSTILE, case=D2S | {"dtype": "int8"}),
    row("s/coloured", "error", COLOURED),
    row("s/old[mode=CRD]", "crash", known="lost-row", case=FLIP),
    returning("s/dtype", SIX % 2 == 0, (SIX % 2 == 0).astype("uint8"), "wrong_dtype"),
    returning("s/both", TENTHS, np.where(SIX < 2, TENTHS.astype("float64"), 7), "wrong_dtype"),
    returning("s/shape", SIX.reshape(2, 3), SIX[::-1].reshape(3, 2), "wrong_shape"),
    returning("s/ramp", np.arange(256), np.arange(256)[::-1], "unexplained"),
]


def report(folder, targets, /, **manifest):
    write_views(write_run(folder, targets, **manifest), Summary.of_folder(folder))
    return (folder / "report.html").as_uri()


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    run = tmp_path_factory.mktemp("pages") / "run"
    report(run, {"a==2.0": ROWS, "b:x=<img>": ROWS[:1]}, known=[RULE], folder="/srv/ci")
    return run


@pytest.fixture
def mixed(page, folder):
    page.goto((folder / "report.html").as_uri())
    return page


def listed(page, number):
    page.get_by_text(f"Matching: {number} case").wait_for()
    return page.locator("#rows .id").all_text_contents()


def opened(page, case_id):
    page.evaluate(
        "id => { location.hash = new URLSearchParams({case: id, on: 'a==2.0'}) }", case_id
    )
    page.wait_for_function(
        "id => document.querySelector('dialog[open] h2')?.textContent === id", arg=case_id
    )
    return page.locator("dialog")


def in_view(locator, screen):
    box = locator.bounding_box()
    return (
        box["y"] >= 0
        and box["y"] + box["height"] <= screen["height"]
        and box["x"] + box["width"] <= screen["width"]
    )


def test_two_bugs_are_two_defects_at_the_top_of_a_phone(page, tmp_path):
    narrowed = finding(check="values", diagnosis="precision_loss")
    wide = [case | {"dtype": "int64"} for case in (FLIP, D2S, S2D)]
    first = [row(f"n{i}", findings=[narrowed], case=wide[i % 3]) for i in range(63)]
    second = [row(f"e{i}", "error", "no kernel") for i in range(9)]
    page.set_viewport_size(PHONE)
    page.goto(report(tmp_path / "run", {"narrow": first, "board": second}))
    assert page.locator("h1").text_content() == "2 new defects"
    lines = page.locator(".contents li")
    assert lines.all_text_contents() == [
        "depth_to_space loses precision with int64, as do flip and space_to_depth. On narrow",
        "depth_to_space raises an error. On board",
    ]
    assert in_view(lines.last, PHONE)
    card = page.locator(".defect").first
    assert card.locator(".name").text_content() == "Smallest case: n1"
    assert card.locator(".wrong").all_text_contents() == ["3", "2"]
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_every_failure_has_its_picture_and_one_for_each_cause(page, tmp_path, monkeypatch):
    monkeypatch.setattr(listing, "_PART", 5000)
    twice = [finding(diagnosis="wrong_mode"), finding(check="values", diagnosis="wrong_mode")]
    cases = [D2S | {"shape": [1, 4, 1, i + 1]} for i in range(305)]
    rows = [row(f"c{i}", findings=twice, case=case) for i, case in enumerate(cases)]
    page.goto(report(tmp_path / "run", {"a==2.0": rows}))
    listed(page, 305)
    for number in (0, 111, 304):
        dialog = opened(page, f"c{number}")
        assert (dialog.locator(".finding").count(), dialog.locator(".picture").count()) == (2, 1)
        assert json.loads(dialog.locator("dd code").text_content())["shape"][3] == number + 1


def test_a_killed_run_gives_the_cause_the_missing_cases_and_the_way_on(page, tmp_path):
    cases = {"sources": ["my cases.yaml"], "select": None, "count": 3, "digest": "d"}
    run = write_run(tmp_path / "run", {"a": [row("done")]}, cases=cases, finished=False)
    runfolder.Journal(run, [runfolder.read_table(run)]).close()
    planned = [from_definition(name, D2S) for name in ("done", "left", "also left")]
    plan.write(run, runfolder.read_manifest(run), plan.CaseTable(planned), range(3))
    assert main(["report", str(run), "--out", str(tmp_path / "all")]) == 2
    page.goto((tmp_path / "all/report.html").as_uri())
    assert "it was killed, or is still running" in page.locator(".verdict").text_content()
    assert page.locator(".verdict .command").text_content().endswith(f"--resume --out {run}")
    assert page.locator(".heat td.pass").count() == 0
    page.locator(".heat tbody td.not_run a").click()
    assert listed(page, 2) == ["left", "also left"]

    (run / runfolder.PLAN).unlink()  # as release 0.1.0 left it
    assert main(["report", str(run), "--out", str(tmp_path / "old")]) == 2
    page.goto((tmp_path / "old/report.html").as_uri())
    assert page.locator(".heat tbody td.partial").count() == 1


def test_a_picture_marks_only_values_that_are_wrong(mixed):
    dialog = opened(mixed, "s/swapped")
    cells = dialog.locator(".tensor span")
    assert cells.all_text_contents() == list("12341324")
    assert dialog.locator(".wrong").all_text_contents() == ["3", "2"]
    shades = [cells.nth(place).get_attribute("style") for place in (1, 6, 5)]
    assert shades[0] == shades[1] != shades[2]
    assert opened(mixed, "s/dtype").locator(".wrong, .stranger").count() == 0
    assert "the values shown are equal" in dialog.text_content()
    assert opened(mixed, "s/both").locator(".wrong").count() == 4
    assert "4 of the first 6 values" in dialog.text_content()
    assert opened(mixed, "s/shape").locator(".wrong").count() == 0
    widths = "grids => grids.map(g => getComputedStyle(g).gridTemplateColumns.split(' ').length)"
    assert dialog.locator(".tensor").evaluate_all(widths) == [3, 2]


@pytest.mark.parametrize("number", [15, 30])
def test_the_heat_map_fits_and_its_headings_stay(page, tmp_path, number):
    targets = {f"onnxruntime==1.{i}:from=tensorflow": [row("c")] for i in range(number)}
    run = write_run(tmp_path / "run", targets)
    manifest, frame = runfolder.read_manifest(run), runfolder.read_frame(run)
    frame = frame.drop(columns="op").merge(pd.DataFrame({"op": list(OPERATORS)[:26]}), how="cross")
    write_views(run, Summary(manifest, frame))
    page.set_viewport_size(DESK)
    page.goto((run / "report.html").as_uri())
    box = page.locator(".heat").bounding_box()
    assert page.locator(".heat tbody tr").count() == 26
    assert box["x"] + box["width"] <= DESK["width"]
    assert box["height"] <= DESK["height"]
    page.locator(".heat tbody tr").nth(12).evaluate("row => row.scrollIntoView()")
    assert in_view(page.locator(".heat thead th").last, DESK)


def test_search_and_filters(mixed):
    assert len(listed(mixed, 69)) == 50
    mixed.get_by_text("Show more").click()
    assert len(listed(mixed, 69)) == 69
    mixed.get_by_text("Add 1 unsupported or deselected").click()
    listed(mixed, 70)
    old = "s/old[mode=CRD]"
    queries = {"lost-row": old, "wrong_mode": "s/swapped", "[1,8,2,3]": old}
    queries |= {"COMPUTED dcr": "s/swapped", "-k 's/*CRD'": old, "no such": "s/no"}
    for query, found in queries.items():
        mixed.fill("[name=q]", query)
        assert listed(mixed, 1) == [found], query
    mixed.get_by_text("Clear").click()
    mixed.locator(".heat tbody td.new a").click()
    listed(mixed, 7)
    mixed.select_option("[name=dtype]", "int8")
    mixed.reload()
    assert listed(mixed, 1) == [visible(HOSTILE)]


def test_focus_follows_a_jump_and_back_undoes_a_step(mixed):
    def focused(selector):
        mixed.wait_for_function("s => document.activeElement.matches(s)", arg=selector)

    listed(mixed, 69)
    mixed.locator("nav").get_by_text("Operators").press("Enter")
    mixed.keyboard.press("Tab")
    focused(".heat tbody tr:first-child a")
    mixed.keyboard.press("ArrowDown")
    mixed.keyboard.press("Enter")
    focused("#matches")
    listed(mixed, 60)
    steps = mixed.evaluate("history.length")
    mixed.keyboard.press("Tab")
    mixed.keyboard.press("Enter")
    focused("dialog .close")
    mixed.keyboard.press("Escape")
    focused("#rows tr:first-child a")
    mixed.locator("[name=q]").press_sequentially("ok59")
    listed(mixed, 1)
    assert mixed.evaluate("history.length") == steps + 1
    mixed.go_back()
    listed(mixed, 60)
    assert not mixed.locator("dialog").is_visible()
    mixed.go_back()
    listed(mixed, 69)
    assert mixed.locator(".heat a[tabindex='0']").count() == 1


def test_a_jump_leaves_a_focus_that_has_already_moved_on(mixed):
    listed(mixed, 69)
    kept = mixed.evaluate("""() => new Promise((done) => {
        const next = document.querySelector(".heat a");
        addEventListener("hashchange", () => done(document.activeElement === next));
        location.hash = "#operators";
        next.focus();
    })""")
    assert kept


def test_a_known_issue_is_readable_on_its_card_and_in_its_case(mixed):
    for place in (mixed.locator(".defect.known"), opened(mixed, "s/old[mode=CRD]")):
        rule = place.locator(".rule")
        assert REASON in rule.text_content()
        assert rule.evaluate("node => node.scrollHeight <= node.clientHeight")
        assert rule.locator("a").get_attribute("href") == RULE["url"]
    mixed.locator("dialog .finding .note a").click()
    mixed.wait_for_function("document.activeElement.matches('.defect.known > summary')")


def test_text_stays_text_and_a_case_has_its_command(mixed, folder):
    summary = Summary.of_folder(folder)
    (case,) = (FailingCase.of(r) for _, r in summary.rows(np.array([62]), FailingCase._fields))
    dialog = opened(mixed, visible(HOSTILE))
    assert dialog.locator(".command").text_content() == summary.rerun(case).command
    assert "Run it in /srv/ci." in dialog.text_content()
    assert (
        opened(mixed, "s/coloured").locator(".message").text_content() == r"no kernel \u202eexe.txt"
    )
    assert not {"\x1b", "\u202e"} & set(mixed.locator("main").text_content())
    assert mixed.locator("img").count() == 0


CONTRAST = """nodes => {
  const pen = document.createElement("canvas").getContext("2d", {willReadFrequently: true});
  const light = (colour) => {
    pen.fillStyle = getComputedStyle(document.querySelector("dialog")).backgroundColor;
    pen.fillRect(0, 0, 1, 1);
    pen.fillStyle = colour;
    pen.fillRect(0, 0, 1, 1);
    const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map((c) => c / 255)
      .map((c) => c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  return Math.min(...nodes.map((node) => {
    const style = getComputedStyle(node), ratio = light(style.color) / light(style.backgroundColor);
    return Math.max(ratio, 1 / ratio);
  }));
}"""


def test_every_cell_and_badge_can_be_read_in_both_themes(mixed):
    assert opened(mixed, "s/ramp").locator(".tensor span").count() == 512
    for scheme in ("light", "dark"):
        mixed.emulate_media(color_scheme=scheme)
        nodes = mixed.locator(".tensor span, .chip, .severity, .heat tbody td, .legend i")
        assert nodes.evaluate_all(CONTRAST) >= 4.5, scheme


def test_a_shard_says_so_and_the_defects_need_no_scripts(browser, tmp_path):
    page = browser.new_context(offline=True, java_script_enabled=False).new_page()
    page.goto(report(tmp_path / "run", {"a": [row("c", "crash")]}, shard=[2, 3]))
    assert "only shard 2 of 3" in page.locator(".verdict").inner_text()
    assert "depth_to_space crashes." in page.locator(".defect").inner_text()
    page.context.close()


@pytest.mark.parametrize(("number", "width"), [(31, 1280), (30, 900)])
def test_a_heat_map_that_cannot_fit_scrolls_in_its_frame(page, tmp_path, number, width):
    run = write_run(tmp_path / "run", {f"tvm==0.{i}": [row("c")] for i in range(number)})
    write_views(run, Summary.of_folder(run))
    page.set_viewport_size({"width": width, "height": 720})
    page.goto((run / "report.html").as_uri())
    assert page.evaluate("document.documentElement.scrollWidth") == width
    assert page.locator(".heat tbody td").first.bounding_box()["width"] >= 30
