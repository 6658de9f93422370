"""What the page's events do, without a browser."""

import random
import re
import shlex

import numpy as np
import pytest
from click.testing import CliRunner

import linclass
from exploring import REACH
from linclass.cli.commands import cli
from linclass.explore import saving
from linclass.explore.events import BadEvent
from linclass.explore.run import QUICK_STEPS
from linclass_core import BUILTIN, METHODS, Dataset, MultiDataset, record
from linclass_core.geometry.space import unit
from linclass_core.methods import MACHINES
from linclass_scenes.words.script import LANGUAGES, phrases


def clouds(count, features, gap=6.0):
    labels = np.resize([1, -1], count)
    samples = np.random.RandomState(1).randn(count, features) + gap / 2 / features**0.5 * labels[:, None]
    return Dataset(samples.round(2), labels)


def region(page):
    mark = page.targets("weights").plot.marks.get("region")
    return None if mark is None else mark.points


@pytest.mark.parametrize("options", [{}, {"standardize": True}])
def test_a_dragged_sample_stays_under_the_pointer_while_all_else_follows(hands, options):
    page = hands(**options)
    before, target, ticks = region(page), page.pixel(5.5, -1), page.targets().plot.window
    page.press(page.targets().samples[4])
    page.move(page.pixel(3.5, 3.5))
    assert "Linearly separable" in page.text["verdict"]
    assert not np.array_equal(region(page), before)
    assert page.session.run.trace.weights == pytest.approx(linclass.solve("perceptron", page.data, **options).weights)
    page.move(target)
    assert page.data.samples[4].tolist() == [5.5, -1]
    assert page.targets().samples[4] == pytest.approx(target)
    assert page.targets().plot.window == ticks
    assert "Not linearly separable" in page.text["verdict"]
    assert region(page) is None
    assert "shared" in page.targets().plot.marks
    page.send("release")
    page.send("undo")
    assert np.array_equal(page.data.samples, BUILTIN["textbook"].load().samples)
    assert not page.frame["canUndo"]
    page.send("redo")
    assert page.data.samples[4].tolist() == [5.5, -1]


def test_samples_are_added_relabelled_and_deleted_and_a_class_comes_and_goes(hands):
    page = hands("li-hang")
    page.send("tool", value="2")
    page.click(page.pixel(4, 1))
    assert isinstance(page.data, MultiDataset)
    assert (page.data.samples[-1].tolist(), page.data.labels.tolist()) == ([4, 1], [1, 1, 2, 3])
    page.send("tool", value="relabel")
    page.click(page.pixel(4, 1))
    assert page.data.labels.tolist() == [1, 1, -1, 1]
    page.send("tool", value="delete")
    page.click(page.pixel(3, 3))
    assert page.data.samples.tolist() == [[4, 3], [1, 1], [4, 1]]
    assert "at least one sample" in page.click(page.pixel(1, 1))["notice"]
    assert len(page.data) == 3


def test_a_sample_typed_out_of_view_is_brought_into_it_and_nonsense_is_refused(hands):
    page = hands()
    page.send("cell", sample=0, feature=0, value="−250")
    assert page.data.samples[0, 0] == -250
    assert page.targets().plot.box.holds(page.targets().samples).all()
    for text in "nan", "two", "1e99":
        assert page.send("cell", sample=0, feature=0, value=text)["notice"]
    assert page.data.samples[0, 0] == -250


@pytest.mark.parametrize(
    ("data", "options"),
    [
        ("six", {}),
        ("line", {"book": "li-hang"}),
        ("six", {"bias": False, "book": "tou"}),
        (clouds(30, 5), {}),
        ("ring", {"map": "radial"}),
    ],
)
def test_a_follows_the_pointer_and_is_a_solution_exactly_in_the_region(hands, data, options):
    page = hands(data, **options)
    page.wait()
    plot = page.targets("weights").plot
    middle = plot.marks["region name"].points
    inside, outside = plot.pixels(np.array([middle, (-0.7, 0.6) if "ball" in plot.marks else -0.15 * middle]))
    for target, is_solution in (inside, True), (outside, False):
        page.drag(page.targets("weights").handles[0], target, "weights")
        page.wait()
        assert page.frame["step"] == 0
        assert page.targets("weights").handles[0] == pytest.approx(target, abs=4)
        assert page.session.now.wrong.any() != is_solution


@pytest.mark.parametrize("options", [{}, {"standardize": True}, {"method": "fisher"}])
def test_a_handle_turns_the_boundary_about_the_other_and_a_moves(hands, options):
    page = hands("six", **options)
    (first, second), marker = page.targets().handles, page.targets("weights").handles
    page.drag(first, first + np.array([60, 0]))
    line = page.targets().plot.pixel_lines(page.targets().plot.marks["boundary"].lines)[0]
    for point in first + np.array([60, 0]), second:
        assert abs(line[0] + line[1:] @ point) / np.hypot(*line[1:]) < 3
    assert page.session.now.wrong.sum() <= 2
    assert not np.allclose(page.targets("weights").handles, marker, atol=3)
    assert page.frame["method"] == ("discriminant" if "method" in options else "perceptron")


def test_the_globe_turns_with_the_pointer_and_faces_a_region_that_has_gone_round_it(hands):
    page = hands("six")
    centre = page.targets("weights").plot.box.centre
    page.drag(centre + np.array([0, 150]), centre + np.array([100, 150]), "weights")
    plot = page.targets("weights").plot
    assert plot.pixels(plot.marks["region name"].points)[0] > centre[0] + 50
    assert not page.frame["canUndo"]
    for sample in 0, 3, 1, 4, 2, 5:
        page.send("use", tool="relabel", sample=sample)
    assert np.abs(region(page).mean(axis=0)).max() < 0.2


def test_a_threshold_slides(hands):
    page = hands("line")
    bias, slope = page.session.now.vector
    page.drag(page.pixel(-bias / slope) + np.array([0, 150]), page.pixel(-1.2) + np.array([0, 100]))
    bias, slope = page.session.now.vector
    assert (-bias / slope, slope) == pytest.approx((-1.2, -2), abs=0.02)


def test_pointing_at_a_sample_or_its_bar_lights_its_wall_its_bar_and_its_row(hands):
    page = hands(clouds(60, 2))
    bar = page.targets("bars").plot.pixels(np.array([31, 0.0]))
    for panel, at, i in ("features", page.targets().samples[57], 57), ("bars", bar, 30):
        frame = page.send("hover", panel=panel, at=at.tolist(), reach=REACH)
        assert f"wall of sample {i + 1}" in frame["pictures"]["weights"]["label"]
        assert page.targets("bars").plot.marks["lit"].points[:, 0].mean() == pytest.approx(i + 1)
        assert f'data-sample="{i}" aria-current' in frame["html"]["samples"]


def test_clicked_mistakes_are_the_perceptrons_corrections(hands):
    page, Y = hands(), BUILTIN["textbook"].load().normalized
    page.send("step", to=0)
    page.click(page.targets().samples[11])
    page.click(page.targets().samples[0])  # It is no mistake.
    page.click(page.targets().samples[2])
    assert page.session.now.vector == pytest.approx(Y[11] + Y[2])
    assert "(−1)·1 + 1.4·(−3.5) + 4.3·(−4.1)= −23.53 ≤ 0" in page.text["working"]
    assert "--picks 12,3" in page.send("command", value="mp4")["command"]


def test_a_machines_step_compares_the_scores_from_before_it(hands):
    page = hands(MultiDataset([(2, 0), (1, 1), (-1, 1)], [1, 2, 3]))
    page.send("step", to=2)
    assert "g1 = 3  ≥  g2 = −3" in page.text["working"]


def test_each_potential_is_printed_with_the_sign_of_its_class(hands):
    page = hands("xor", "potential")
    page.send("step", to=3)
    assert "g(x) = K(x, x1) − K(x, x3) − K(x, x4)" in page.text["working"]


def test_the_proof_that_no_machine_fits_takes_each_rival_from_the_samples_own_class(hands):
    page = hands(MultiDataset([[0], [1], [2], [3]], [1, 2, 1, 3]))
    terms = re.findall(r"\(g(\d) − g\d\)\(x(\d)\)", "".join(page.text.values()))
    assert terms and all(int(own) == page.data.labels[int(sample) - 1] for own, sample in terms)


def test_a_mistake_can_be_corrected_at_the_end_of_a_long_run(hands):
    page = hands("overlap")
    page.wait()
    before, i = page.session.now.vector, int(page.session.now.wrong.argmax())
    page.click(page.targets().samples[i])
    assert page.session.now.vector == pytest.approx(before + page.data.normalized[i])


def test_a_long_run_shows_its_start_at_once_and_the_rest_later(hands):
    page = hands("overlap", max_steps=3000)
    assert (page.frame["last"], page.frame["isWhole"]) == (QUICK_STEPS, False)
    assert (page.wait()["last"], page.frame["isWhole"]) == (3000, True)
    assert np.array_equal(page.session.now.vector, record("perceptron", page.data, max_steps=3000).weights)


def test_with_three_features_a_drag_turns_the_picture_and_moves_no_sample(hands):
    page = hands(data := clouds(12, 3))
    camera = page.targets().plot.camera
    page.drag(page.targets().samples[0], page.targets().samples[0] + 80)
    assert page.data is data
    assert page.targets().plot.camera != camera


def test_a_slice_of_many_weights_holds_every_step_exactly(hands):
    page = hands(clouds(16, 6, gap=3))
    for step in range(1, page.frame["last"] + 1):
        page.send("step", to=step)
        panel = page.session.weights
        a = unit(panel.scaling.scaled_weights(page.session.now.vector))
        assert np.linalg.norm(panel.basis @ a) == pytest.approx(1, abs=1e-4)


def test_a_wrong_option_is_named_and_can_be_taken_back(hands):
    page = hands(method="ho-kashyap")
    assert "--rate" in page.send("option", name="rate", value="fast")["notice"]
    assert "aria-invalid" in page.send("option", name="rate", value="3")["html"]["fields"]
    assert "--rate must be at most 1" in page.text["working"]
    page.send("option", name="rate", value="")
    assert page.session.run.trace.settings.rate == 0.5


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_method_option_and_choice_has_a_field_and_a_name(hands, lang):
    fields = hands().session.fields
    assert set(phrases(lang, "method")) == set(METHODS)
    for method in (*METHODS.values(), *MACHINES.values()):
        for name in set(method.options.names()) - set(method.options.unlisted):
            assert name in phrases(lang, "option")
            assert set(fields[name].choices) <= set(phrases(lang, "choice"))


@pytest.mark.parametrize(
    "event",
    [
        [],
        {"type": "option", "name": "labels", "value": "labels.csv"},
        {"type": "set", "value": "data.csv"},
        {"type": "save", "value": "../csv"},
        {"type": "drag", "at": [float("nan"), 0]},
        {"type": "size", "frames": {"features": [1]}},
    ],
)
def test_an_event_that_the_page_does_not_send_is_refused(hands, event):
    with pytest.raises(BadEvent):
        hands().visit.act(event)


@pytest.mark.parametrize(
    ("features", "classes"),
    [((), ()), (("长 度", "id"), ("猫", "狗")), (("=1+1", "<b>"), ("a,b", "@c")), (("x", "class"), ("-1", "1"))],
)
def test_the_shown_command_reads_the_saved_data_and_runs_the_same(hands, tmp_path, monkeypatch, features, classes):
    data = Dataset([[3, 1], [1e-7, 2], [0.1 + 0.2, 3], [-2, 4]], [-1, 1, 1, -1], classes, features)
    page = hands(data, book="tou", start=(-1.0, 0.5, 2.0), max_steps=5, standardize=True)
    words = shlex.split(page.send("command", value="mp4")["command"])
    monkeypatch.chdir(tmp_path)
    (tmp_path / saving.DATA_FILE).write_bytes(content := saving.as_csv(page.session.setup))
    assert not any(cell.startswith(("=", "@")) for cell in content.decode("utf-8-sig").replace("\r\n", ",").split(","))
    (tmp_path / "run.json").write_text(CliRunner().invoke(cli, ["solve", *words[2:-2], "--json"]).stdout)
    assert np.array_equal(linclass.load_trace("run.json").path, page.session.run.trace.path)


def random_event(page, chance):
    panel, sample = chance.choice(list(page.visit.view.targets)), chance.randrange(len(page.data))
    targets = page.targets(panel)
    anywhere = [chance.uniform(0, 900), chance.uniform(0, 800)]
    things = [chance.choice(some.tolist()) for some in (targets.samples, targets.handles) if len(some)]
    at, key = chance.choice([anywhere, *things]), chance.choice(["n", "a", "c", "ArrowUp"])
    name = chance.choice(page.session.setup.option_names)
    texts = page.session.fields[name].choices or ["", "0.5", "2", "yes", "quadratic", "x1^2", "random", "1,1,1"]
    return chance.choice(
        [
            *[lambda: page.drag(at, anywhere, panel), lambda: page.click(at, panel)] * 3,
            *[lambda: page.send("option", name=name, value=chance.choice(texts))] * 3,
            lambda: page.send("tool", value=chance.choice(["move", "move", "0", "1", "2", "relabel", "delete"])),
            lambda: page.send("method", value=chance.choice(list(METHODS))),
            lambda: page.send("set", value=chance.choice(list(BUILTIN))),
            lambda: page.send("step", to=chance.choice([0, 0.5, 1, 2, 7.25, 99])),
            lambda: page.send("use", tool=chance.choice(["move", "relabel", "delete"]), sample=sample),
            lambda: page.send("key", panel=panel, key=key, shift=False, repeat=False),
            lambda: page.send("zoom", panel=chance.choice(["features", "weights"]), by=chance.choice([0.3, 5])),
            lambda: page.send("command", value=chance.choice(saving.KINDS)),
            lambda: page.send(chance.choice(["undo", "redo", "result", "defaults"])),
        ]
    )()


@pytest.mark.parametrize("seed", range(3))
def test_whatever_is_done_the_picture_counts_the_mistakes_of_the_run(hands, capsys, seed):
    chance = random.Random(seed)
    data = ["six", "three", clouds(14, 4), clouds(9, 3)][seed % 4]
    page = hands(data, book=chance.choice(["bian", "tou", "li-hang"]))
    for _ in range(40):
        frame = random_event(page, chance)
        assert not capsys.readouterr().err
        run = page.session.run
        if run.trace and not run.is_stale and frame["isResult"]:
            count = run.trace.misclassified
            assert f"{count or 'no'} mistake" in frame["pictures"]["features"]["label"]
