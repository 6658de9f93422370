"""Weight space starts all solutions, and is cut down sample by sample."""

from collections.abc import Iterator

from linclass_scenes.stories.board import Move, Working
from linclass_scenes.stories.openings import stated_vector
from linclass_scenes.stories.region.pictures import AUGMENTED, RegionPictures
from linclass_scenes.timeline.beat import Beat, Glide, Motion
from linclass_scenes.timeline.pacing import Passage, pace
from linclass_scenes.views.blend import ease
from linclass_scenes.views.shot import MAIN, Shot
from linclass_scenes.words import formulas
from linclass_scenes.words.text import Tone


def cut_down(pictures: RegionPictures) -> Iterator[Beat]:
    dataset = pictures.board.dataset
    last, few = min(pictures.alive + 1, len(dataset)), len(dataset) <= 4
    cutting = [i + 1 for i in range(min(last, 40)) if few or pictures.cuts(i)][: 4 if few else 2]
    fatal = last if pictures.alive < len(dataset) else None
    for passage in pace(last, [*cutting, first_of_other_class(pictures) + 1, fatal, pictures.board.options.dwell]):
        yield one_cut(pictures, passage.start) if passage.is_slow else many_cuts(pictures, passage)


def first_of_other_class(pictures: RegionPictures) -> int:
    labels = pictures.board.dataset.labels
    return int((labels != labels[0]).argmax())


def wipe(pictures: RegionPictures, i: int, lines: Working, seconds: float) -> list[Move]:
    """A sample's wall comes up, and what lies on its wrong side is wiped away."""
    board, view = pictures.board, pictures.view
    counter = board.say("counter.sample", step=i + 1, total=len(board.dataset))

    def shot(count: int, t: float | None = None) -> Shot:
        plot = view.plot(MAIN, count).plus(pictures.arrows(AUGMENTED, i))
        plot = plot.plus(view.wall(plot, i))
        if t is not None:
            plot = plot.without("region").plus(view.cutting(plot, i, ease(t)))
        return pictures.shot(plot, lines, sample=i, counter=counter)

    wiping = Motion(lambda t: shot(i, t), 0.6 * seconds, lead=0.0)
    return [Glide(shot(i), 0.4 * seconds), wiping, Glide(shot(i + 1), 0.0)]


def one_cut(pictures: RegionPictures, i: int) -> Beat:
    """With one feature the samples are not yet negated, so the two classes keep opposite sides."""
    board, dataset, notation = pictures.board, pictures.board.dataset, pictures.board.notation
    label, key = dataset.labels[i], "region.cuts" if pictures.cuts(i) else "region.idle"
    if pictures.plane.is_whole:
        name, vector = notation.augmented(i), dataset.augment(dataset.samples[[i]])[0]
        test = board.math("{a}ᵀ{} > 0" if label > 0 else "{a}ᵀ{} < 0", name.toned(Tone.of_class(label)))
        if i in (0, first_of_other_class(pictures)):
            key = "region.toward" if label > 0 else "region.away"
    else:
        name, vector = notation.y(i), dataset.normalized[i]
        test = board.math(formulas.CORRECT, score=notation.score(None, i, label))
    if i == pictures.alive:
        key = "region.kills"
    lines = {"vector": stated_vector(board, name, notation.ordered(vector), label), "test": test}
    return board.beat(f"cut-{i + 1}", board.say(key, i=i + 1), *wipe(pictures, i, lines, 2.6), step=i + 1, linger=0.3)


def many_cuts(pictures: RegionPictures, passage: Passage) -> Beat:
    board, lines = pictures.board, {"test": pictures.board.math(formulas.CORRECT)}
    moves = [move for k in passage.keyframes(10)[1:].tolist() for move in wipe(pictures, k - 1, lines, 0.55)]
    is_idle = passage.count <= 40 and not any(pictures.cuts(i) for i in range(passage.start, passage.end))
    key = "region.more_idle" if is_idle else "region.more"
    caption = board.say(key, count=passage.count, i=passage.start + 1, last=passage.end)
    return board.beat(f"cuts-{passage.start + 1}", caption, *moves, step=passage.end)
