from io import BytesIO

import av
import numpy as np
import pptx
import pytest
from PIL import Image

from exports.listening import loud_times
from linclass.exports import slides


@pytest.fixture(scope="module")
def deck(beeping, tmp_path_factory):
    path = tmp_path_factory.mktemp("slides") / "deck.pptx"
    slides.write(beeping, path)
    return pptx.Presentation(path)


def clip_of(slide):
    [relation] = slide.element.xpath(".//a:videoFile/@r:link")
    return BytesIO(slide.part.related_part(relation).blob)


def test_each_beat_is_a_wide_slide_with_a_title_and_notes(deck, footage):
    assert deck.slide_width * 9 == deck.slide_height * 16
    assert any(cue.beat.question for cue in footage.film.cues)
    for slide, cue in zip(deck.slides, footage.film.cues, strict=True):
        top, notes = slide.shapes[-1], slide.notes_slide.notes_text_frame.text.splitlines()
        assert (top.left, top.top, top.width, top.height) == (0, 0, deck.slide_width, deck.slide_height)
        assert slide.shapes.title.text == notes[0] == cue.beat.caption.plain
        if question := cue.beat.question:
            assert f"{'ABC'[question.answer]}: {question.choices[question.answer].plain}" in notes[-1]
            assert question.why.plain in notes[-1]


def test_each_clip_starts_by_itself_and_holds_its_last_frame(deck):
    for slide in deck.slides:
        find, movie = slide.element.xpath, [str(slide.shapes[-1].shape_id)]
        assert find(".//p:cTn[@nodeType='afterEffect']//p:cmd[@cmd='playFrom(0.0)']//@spid") == movie
        assert find(".//p:cond[@evt='onBegin']/p:tn/@val") == find(".//p:cTn[@nodeType='mainSeq']/@id") != []
        assert find(".//p:video/p:cMediaNode[p:cTn/@fill='hold']//@spid") == movie


def test_the_poster_is_the_last_frame_of_the_clip(deck, footage):
    for slide, cue in zip(deck.slides, footage.film.cues, strict=True):
        with av.open(clip_of(slide)) as clip:
            frames = list(clip.decode(video=0))
        poster = np.asarray(Image.open(BytesIO(slide.shapes[-1].poster_frame.blob)), int)
        assert len(frames) == cue.moving + cue.holding
        assert np.abs(poster - frames[-1].to_ndarray(format="rgb24")).max() < 90


def test_each_clip_has_its_own_speech(deck):
    for slide in deck.slides:
        assert loud_times(clip_of(slide))[[0, -1]] == pytest.approx([0, 0.5], abs=0.05)


def test_chapters_are_sections(deck, footage):
    sections = deck.element.xpath(".//*[local-name()='section']")
    opening = [(cue.beat.chapter, slide) for cue, slide in zip(footage.film.cues, deck.slides, strict=True)]
    assert [(section.get("name"), int(section[0][0].get("id"))) for section in sections] == [
        (chapter.plain, slide.slide_id) for chapter, slide in opening if chapter
    ]
    assert sum(len(section[0]) for section in sections) == len(deck.slides)
