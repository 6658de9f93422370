"""The page in a real browser, with the network off."""

import shutil
from dataclasses import replace

import pytest
from playwright.sync_api import expect, sync_playwright

from linclass.exports import page as page_export
from linclass_scenes.words.script import Script
from linclass_scenes.words.text import Text

AWKWARD = '</script><b>&amp; "{{ 1 }}" -->'
STOPPED = "(video => video.paused && !video.seeking)(document.querySelector('video'))"


def say(name, lang="en"):
    return Script(lang)(f"page.{name}").plain


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not chromium:
        pytest.skip("there is no Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-background-networking"])


@pytest.fixture(scope="module")
def written(footage, tmp_path_factory):
    path = tmp_path_factory.mktemp("page") / "page.html"
    page_export.write(footage, path)
    return path


@pytest.fixture
def visit(browser):
    contexts, faults = [], []

    def visit(path, **device):
        contexts.append(browser.new_context(offline=True, **device))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: request.url.startswith("http") and faults.append(request.url))
        page.goto(path.as_uri())
        page.wait_for_function("document.querySelector('video').readyState >= 2")
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not faults


def video(page, name):
    return page.evaluate(f"document.querySelector('video').{name}")


def row(page, number):
    return page.locator("tr[data-start]").nth(number)


def assert_rests_on(page, film, number):
    page.wait_for_function(STOPPED)
    cue = film.cues[number]
    assert cue.first + cue.moving <= video(page, "currentTime") * film.fps < cue.end
    expect(page.locator("tr[aria-current] button")).to_have_text(cue.beat.caption.plain)


def questions(film):
    return [(number, cue.beat.question) for number, cue in enumerate(film.cues) if cue.beat.question]


def test_keys_go_a_beat_forward_and_back(visit, written, footage):
    page, film = visit(written), footage.film
    assert video(page, "duration") == pytest.approx(film.seconds, abs=0.01)
    page.get_by_label(say("speed")).select_option("2")
    assert video(page, "playbackRate") == 2
    for key, number in [("ArrowRight", 0), ("PageDown", 1), ("Space", 2)]:
        page.keyboard.press(key)
        assert_rests_on(page, film, number)
    assert video(page, "played.length") == 3
    for key, number in [("ArrowLeft", 1), ("PageUp", 0), ("PageUp", 0), ("End", -1), ("PageDown", -1), ("Home", 0)]:
        page.keyboard.press(key)
        assert_rests_on(page, film, number)


def test_the_table_and_the_chapters_seek(visit, written, footage):
    page, film = visit(written), footage.film
    number, beat = [(number, cue.beat) for number, cue in enumerate(film.cues) if cue.beat.weights][-1]
    row(page, number).click()
    assert_rests_on(page, film, number)
    expect(row(page, number).locator("td")).to_have_text([str(beat.step), beat.caption.plain, beat.weights.plain])
    chapters = page.get_by_label(say("chapter"), exact=True)
    expect(chapters.locator(":checked")).to_have_text(film.chapters[-1][2])
    chapters.select_option(label=film.chapters[0][2])
    assert_rests_on(page, film, 0)


def test_playing_stops_at_a_question_and_explains_a_wrong_answer_in_full_screen(visit, written, footage):
    page, film = visit(written), footage.film
    number, question = questions(film)[0]
    row(page, number - 2).click()
    expect(row(page, number + 1)).not_to_contain_text(film.cues[number + 1].beat.caption.plain, use_inner_text=True)
    page.keyboard.press("f")
    page.evaluate("document.querySelector('video').playbackRate = 8")
    page.keyboard.press("p")
    assert_rests_on(page, film, number)

    quiz = page.locator(":fullscreen .quiz:visible")
    expect(quiz).to_be_focused()
    page.keyboard.press("abc"[question.answer - 1] if question.answer else "b")
    expect(quiz.get_by_role("status")).to_contain_text(say("wrong"))
    expect(quiz.get_by_role("status")).to_contain_text(question.why.plain)
    expect(quiz).to_be_in_viewport(ratio=0.99)
    expect(row(page, number + 1)).to_contain_text(film.cues[number + 1].beat.caption.plain, use_inner_text=True)
    page.keyboard.press("Enter")
    assert_rests_on(page, film, questions(film)[1][0])


def test_a_clicker_shows_the_answer_before_it_goes_on(visit, written, footage):
    page, (number, question) = visit(written), questions(footage.film)[0]
    row(page, number).click()
    page.keyboard.press("PageDown")
    expect(page.locator(".choice.right")).to_contain_text(question.choices[question.answer].plain)
    assert_rests_on(page, footage.film, number)
    page.keyboard.press("PageDown")
    assert_rests_on(page, footage.film, number + 1)
    expect(page.locator(".quiz:visible")).to_have_count(0)


def test_a_light_chinese_page_with_sound_and_awkward_text_works_on_a_phone(visit, beeping, tmp_path):
    film, look = beeping.film, replace(beeping.job.look, lang="zh", theme="light")
    number, question = questions(film)[0]
    cues, text = list(film.cues), Text.of(AWKWARD)
    cues[number] = replace(
        cues[number], beat=replace(cues[number].beat, caption=text, question=replace(question, why=text))
    )
    changed = replace(beeping, job=replace(beeping.job, look=look), film=replace(film, cues=tuple(cues)))
    page_export.write(changed, tmp_path / "page.html")

    page = visit(tmp_path / "page.html", viewport={"width": 360, "height": 700}, is_mobile=True, has_touch=True)
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    row(page, number).tap()
    quiz = page.get_by_role("group", name=AWKWARD)
    quiz.locator(".choice").nth(question.answer).tap()
    expect(quiz.get_by_role("status")).to_contain_text(say("right", "zh"))
    expect(quiz.get_by_role("status")).to_contain_text(AWKWARD)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.get_by_role("button", name=say("forward", "zh")).tap()
    assert_rests_on(page, film, number + 1)
    assert video(page, "webkitAudioDecodedByteCount") > 0


def test_a_beat_stops_only_when_its_speech_has_ended(beeping):
    spans = list(map(beeping.film.span, beeping.film.cues))
    speech = [replace(beeping.speech[0], seconds=end - start - 0.5) for start, end in spans]
    for each, (_, end) in zip(page_export.rows(replace(beeping, speech=speech)), spans, strict=True):
        assert end - 0.5 <= each.pause < end
