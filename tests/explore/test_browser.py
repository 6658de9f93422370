"""`linclass explore` in Chromium, by mouse, touch and keyboard."""

import json
import re

import numpy as np
import pytest
from playwright.sync_api import expect

import linclass
from browsing import PHONE, chromium
from exploring import served
from linclass_core import BUILTIN

ON_SCREEN = """([panel, x, y]) => {
  const point = new DOMPoint(10 * x, 10 * y).matrixTransform(document.querySelector(`#${panel} svg`).getScreenCTM());
  return [point.x, point.y];
}"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def address():
    with served() as (_, address):
        yield address


@pytest.fixture
def visit(browser):
    contexts, faults = [], []

    def visit(address, **device):
        contexts.append(browser.new_context(reduced_motion="reduce", **device))
        page, home = contexts[-1].new_page(), address.partition("?")[0]
        page.last = {}
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("request", lambda request: request.url.startswith((home, "data:")) or faults.append(request.url))
        page.on("websocket", lambda ws: ws.on("framereceived", lambda data: page.last.update(json.loads(data))))
        page.goto(address)
        return idle(page)

    yield visit
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def fresh(visit, address):
    def fresh(**device):
        page = visit(address, **device)
        page.select_option("#set", "textbook")
        return idle(page)

    return fresh


def idle(page):
    page.wait_for_selector("body[aria-busy=false]")
    return page


def place(page, index, panel="features"):
    return np.array(idle(page).evaluate(ON_SCREEN, [panel, *page.last["grips"][panel][index]]))


def cells(page, sample):
    return page.locator(f'[data-sample="{sample}"] input')


def values(page, sample):
    return [float(cell.input_value().replace("−", "-")) for cell in cells(idle(page), sample).all()]


def test_a_mouse_drags_a_sample_and_a_reload_loses_nothing(fresh):
    page = fresh()
    target = place(page, 14) + np.array([0, 25])
    page.mouse.move(*place(page, 4))
    page.mouse.down()
    page.mouse.move(*target, steps=3)
    expect(page.locator("#verdict h2")).to_have_text("Not linearly separable")
    expect(cells(page, 4).last).not_to_have_value("2.8")
    page.mouse.up()
    assert place(page, 4) == pytest.approx(target, abs=3)
    moved = values(page, 4)
    page.reload()
    assert values(page, 4) == moved != [4.1, 2.8]
    page.keyboard.press("Control+z")
    expect(page.locator("#verdict h2")).to_have_text("Linearly separable")


def test_the_keyboard_alone_moves_samples_and_steps_and_plays_the_run(fresh):
    page = fresh()
    page.locator("#tools button").last.focus()
    for key in "Tab", "n", "n", "Shift+ArrowLeft", "c":
        page.keyboard.press(key)
    x, y = values(page, 1)
    assert (x < 6.5, y) == (True, 7.1)
    expect(page.locator('[data-sample="1"] .class-1')).to_be_visible()
    page.keyboard.press("Control+z")
    page.keyboard.press("Control+z")
    idle(page).focus("#play")
    for key in "Home", "ArrowRight", "ArrowRight":
        page.keyboard.press(key)
    expect(page.locator("#working .total")).to_have_text("a(2)2−3.4−3.0")
    page.keyboard.press("p")
    expect(page.locator("#working h2")).to_have_text("Sample 4 is corrected.")
    page.keyboard.press("End")
    expect(page.locator("#working h2")).to_have_text("Converged after 33 steps: no mistakes")


def test_a_finger_drags_and_corrects_on_a_light_chinese_phone(fresh):
    page = fresh(**PHONE)
    page.tap("#theme")
    with page.expect_navigation():
        page.tap("#language")
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    assert idle(page).evaluate("document.documentElement.scrollWidth") == 390
    touch, (x, y) = page.context.new_cdp_session(page), place(page, 17)
    for kind, rise in ("touchStart", 0), ("touchMove", 15), ("touchMove", 40), ("touchEnd", None):
        points = [] if rise is None else [{"x": x, "y": y - rise}]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    assert place(page, 17) == pytest.approx((x, y - 40), abs=3)
    assert page.evaluate("scrollY") == 0
    page.get_by_role("button", name="我来当感知器").tap()
    page.touchscreen.tap(*place(page, 11))
    expect(page.locator("#working h2")).to_have_text("修正样本 12。")
    page.tap("#theme")
    with page.expect_navigation():
        page.tap("#language")


def test_a_file_that_needs_an_option_is_asked_about_and_then_saved(fresh, tmp_path):
    page, name = fresh(), "<img src=x>"
    content = f"{name},one,w\n1.5,7.5,2.5\n2.5,7.5,0.5\n4.5,8.25,1.5\n5.5,8.25,3.5\n"
    transfer = "text => { const data = new DataTransfer(); data.items.add(new File([text], 'mine.csv')); return data }"
    page.dispatch_event("body", "drop", {"dataTransfer": page.evaluate_handle(transfer, content)})
    expect(page.locator("#reading .error")).to_contain_text("--label", timeout=20_000)
    page.get_by_label("Label column").fill("one")
    page.keyboard.press("Enter")
    expect(page.locator("#samples thead")).to_contain_text(name, timeout=20_000)
    page.click("#show-saving")
    with page.expect_download() as download:
        page.click("#save")
    download.value.save_as(tmp_path / "saved.csv")
    saved = linclass.load(tmp_path / "saved.csv")
    assert (saved.features, saved.classes, saved.samples[2].tolist()) == ((name, "w"), ("7.5", "8.25"), [4.5, 1.5])


def test_the_saved_figure_is_the_one_that_its_command_makes(fresh, tmp_path):
    page = fresh()
    page.keyboard.press("Home")
    page.keyboard.press("ArrowRight")
    page.click("#show-saving")
    page.get_by_label(".svg").check()
    expect(page.locator("code")).to_have_text("linclass render perceptron textbook --step 1 -o perceptron.svg")
    with page.expect_download(timeout=60_000) as download:
        page.click("#save")
        expect(page.locator("progress")).to_be_visible()
        linclass.render("perceptron", tmp_path / "own.svg", BUILTIN["textbook"].load(), step=1)
    assert download.value.path().read_bytes() == (tmp_path / "own.svg").read_bytes()


def test_a_plan_is_redrawn_when_it_is_saved_and_keeps_its_place(visit, tmp_path):
    plan, start = tmp_path / "class.toml", 'format = 1\n[[part]]\ntopic = "perceptron"\ndata = "li-hang"\n'
    plan.write_text(start)
    with served("--plan", plan) as (_, address):
        page = visit(address)
        page.get_by_role("button", name=re.compile("^update-2")).click()
        heading = page.locator("#edit code")
        expect(heading).to_contain_text("update-2")
        edits = f'[part.beats.augment]\nskip = true\n{heading.inner_text()}\ncaption = "<b>Watch.</b>"\n'
        plan.write_text(start + edits)
        expect(page.get_by_role("img", name="<b>Watch.</b>")).to_be_visible(timeout=20_000)
        expect(page.locator("#beats")).not_to_contain_text("augment")
        plan.write_text(start + "rate = ")
        expect(page.locator("#faults")).to_contain_text("not valid TOML", timeout=20_000)
        page.keyboard.press("ArrowLeft")
        expect(heading).to_contain_text("test-2")
