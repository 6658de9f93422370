"""The page in a real browser, with the network off."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from browsing import PHONE, chromium
from linclass.exports import page as page_export
from linclass.exports.page_rows import EVERY_STEP, kept_steps
from linclass_scenes.words.script import Script
from linclass_scenes.words.text import Text

AWKWARD = '</script><b>&amp; "{{ 1 }}" -->'
STOPPED = "(video => video.paused && !video.seeking)(document.querySelector('video'))"


def say(name, lang="en"):
    return Script(lang)(f"page.{name}").plain


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def written(footage, tmp_path_factory):
    path = tmp_path_factory.mktemp("page") / "page.html"
    page_export.write(footage, path)
    return path


@pytest.fixture
def visit(browser):
    contexts, faults = [], []

    def visit(path, **device):
        contexts.append(browser.new_context(offline=True, reduced_motion="reduce", **device))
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


def answer_all(page, film, wrong=()):
    """It ends on the last question. `wrong` counts the questions from 0."""
    for count, (number, question) in enumerate(questions(film)):
        row(page, number).dispatch_event("click")
        page.keyboard.press("abc"[(question.answer + (count in wrong)) % len(question.choices)])


def test_keys_go_a_beat_forward_and_back(visit, written, footage):
    page, film = visit(written), footage.film
    assert video(page, "duration") == pytest.approx(film.seconds, abs=0.01)
    page.get_by_label(say("speed")).select_option("2")
    assert video(page, "playbackRate") == 2
    for key, number in [("ArrowRight", 0), ("PageDown", 1), ("Space", 2)]:
        page.keyboard.press(key)
        assert_rests_on(page, film, number)
    assert video(page, "played.length") == 3
    for key, number in [("ArrowLeft", 1), ("PageUp", 0), ("PageUp", 0), ("End", -1), ("Home", 0)]:
        if key == "End":
            answer_all(page, film)
        page.keyboard.press(key)
        assert_rests_on(page, film, number)


def test_the_table_and_the_chapters_seek(visit, written, footage):
    page, film = visit(written), footage.film
    number, beat = [(number, cue.beat) for number, cue in enumerate(film.cues) if cue.beat.weights][-1]
    answer_all(page, film)
    row(page, number).click()
    assert_rests_on(page, film, number)
    expect(row(page, number).locator("td")).to_have_text([str(beat.step), beat.caption.plain, beat.weights.plain])
    chapters = page.get_by_label(say("chapter"), exact=True)
    expect(chapters.locator(":checked")).to_have_text(film.chapters[-1][2])
    chapters.focus()
    chapters.select_option(label=film.chapters[0][2])
    assert_rests_on(page, film, 0)
    page.keyboard.press("ArrowDown")
    assert_rests_on(page, film, 1)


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
    expect(quiz.get_by_role("status")).to_contain_text(question.why_not[abs(question.answer - 1)].plain)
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


def test_an_open_question_stays_open_and_hides_all_that_would_answer_it(visit, written, footage):
    page, film = visit(written, **PHONE), footage.film
    number, question = questions(film)[0]
    row(page, number - 1).tap()
    forward = page.locator("#forward").bounding_box()
    for _ in range(5):
        page.touchscreen.tap(forward["x"] + 20, forward["y"] + 20)
    assert_rests_on(page, film, number)
    assert page.locator("#forward").bounding_box() == forward
    page.locator("video").tap()
    for key in "ArrowRight", "ArrowRight", "p", "End":
        page.keyboard.press(key)
    row(page, number + 1).tap()
    expect(page.locator(".choice.right")).to_have_count(0)
    expect(page.locator(".quiz:visible .given li")).to_have_text(len(question.given) * [re.compile("=")])
    assert_rests_on(page, film, number)

    *earlier, (number, question) = questions(film)
    for each, asked in earlier:
        row(page, each).dispatch_event("click")
        page.keyboard.press("abc"[asked.answer])
    page.keyboard.press("End")
    answer = question.choices[question.answer].plain
    assert answer not in page.locator("#steps").inner_text()
    row(page, number).tap()
    page.locator(".quiz:visible .choice").nth(question.answer).tap()
    assert answer in page.locator("#steps").inner_text()


def test_the_end_gives_the_score_what_was_missed_and_a_retry_and_a_reload_keeps_them(visit, written, footage):
    page, film = visit(written), footage.film
    count, (number, missed) = len(questions(film)), questions(film)[1]
    answer_all(page, film, wrong=[1])
    page.keyboard.press("End")
    page.reload()
    assert_rests_on(page, film, -1)
    page.keyboard.press("ArrowRight")
    results = page.get_by_role("dialog", name=f"{count - 1} of {count} right")
    expect(results.get_by_role("listitem")).to_contain_text([missed.why.plain])
    results.get_by_role("button", name=say("retry")).click()
    assert_rests_on(page, film, number)
    page.keyboard.press("abc"[missed.answer])
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog", name=f"{count} of {count} right")).to_be_visible()


def test_a_step_inside_the_time_lapse_has_its_picture_and_its_arithmetic(visit, written, footage):
    page, film = visit(written), footage.film
    trace = next(cue.beat.trace for cue in film.cues if cue.beat.trace)
    answer_all(page, film)
    page.locator('tr.passed[data-step="4"]').click()
    for key, step in (".", 5), ("ArrowRight", 6), (",", 5), ("reload", 5):
        page.reload() if key == "reload" else page.keyboard.press(key)
        total = [str(int(weight)).replace("-", "−") for weight in trace.path[step]]
        expect(page.locator("#working .total td")).to_have_text([f"a({step})", *total])
        expect(page.locator(f'tr.passed[data-step="{step}"] .weights')).to_contain_text(f"({', '.join(total)})")
        expect(page.get_by_role("img", name=f"a({step})")).to_be_visible()


@pytest.mark.parametrize("last", [0, 2 * EVERY_STEP, 2 * EVERY_STEP + 1, 10**6])
def test_a_long_run_keeps_its_first_steps_and_its_last(last):
    steps = kept_steps(last)
    assert steps == sorted(set(steps))
    assert (len(steps), steps[-1]) == (min(last, 2 * EVERY_STEP) + 1, last)
    assert steps[: EVERY_STEP + 1] == list(range(min(last, EVERY_STEP) + 1))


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
