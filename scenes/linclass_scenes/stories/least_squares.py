"""What the three least-squares stories share: the posts, and the plane that is fitted to them."""

from collections.abc import Iterator
from dataclasses import replace

from linclass_core.geometry.plane import Rectangle
from linclass_core.numerics.arrays import Vector
from linclass_scenes.stories.board import Board, Move, Working
from linclass_scenes.stories.openings import examples
from linclass_scenes.timeline.beat import Beat, Glide, Motion
from linclass_scenes.views.blend import ease
from linclass_scenes.views.marks import Marks
from linclass_scenes.views.posts import Fit, Posts
from linclass_scenes.views.shot import MAIN, STAGE, Shot
from linclass_scenes.words import rules
from linclass_scenes.words.text import Text

WIDE = STAGE._replace(x0=60, y1=975)
POSTS = WIDE._replace(x1=1370)
BY_THE_WORKING = MAIN._replace(x0=POSTS.x0, y1=POSTS.y1)
"""For posts beside formulas that need more room than `BESIDE` has."""
BESIDE = Rectangle(1400, 1880, STAGE.y0, 975)


def stand_posts(board: Board, posts: Posts, fit: Fit, caption: Text) -> Beat:
    """Feature space lies down to be the floor, and each sample's post grows to its target."""
    assert fit.targets is not None
    standing = Fit(None, fit.targets, fit.tallest, turn=0.15)
    plot = posts.plot(WIDE, standing)
    for i in examples(board):
        plot = plot.plus(target_name(board, posts, standing, i))
    flat = posts.plot(WIDE, replace(standing, targets=0 * fit.targets))
    return board.beat(
        "posts", caption, Glide(board.shot({"features": flat}), 2.0), Glide(board.shot({"features": plot}), 1.5)
    )


def target_name(board: Board, posts: Posts, fit: Fit, i: int) -> Marks:
    """A post's height, which for class 2 is minus its target margin."""
    assert fit.targets is not None
    label, name = board.dataset.labels[i], board.notation.target_of(i)
    height = rules.stated(name if label > 0 else board.math("−{}", name), label * fit.targets[i], board.notation)
    return {f"{key} {i}": mark for key, mark in posts.names(fit, i, board.say("panel.target", value=height)).items()}


def tilt_plane(board: Board, posts: Posts, fit: Fit, lines: Working | None = None) -> Iterator[Move]:
    """The plane rises out of the floor, turning about its shoreline, while the view comes round."""
    weights: Vector | None = fit.weights
    assert weights is not None

    def shot(t: float) -> Shot:
        rising = replace(fit, weights=max(t, 1e-3) * weights, turn=0.15 + t * (fit.turn - 0.15), named=False)
        return board.shot({"features": posts.plot(POSTS, rising)}, lines, BESIDE)

    yield Motion(lambda t: shot(ease(t)), 2.6)
    yield board.shot({"features": posts.plot(POSTS, fit)}, lines, BESIDE)
