"""The base of the explorers: drawing, messages, snapshots, training and reading words."""

import asyncio
import io
import threading

import numpy as np
import pytest
from IPython.display import display
from IPython.utils.capture import capture_output
from PIL import Image

from helpers.errors import WordspaceError
from helpers.explorers import Explorer, Reader, Trainer, choice, slider, text_box
from helpers.plots import new_figure, wipe
from helpers.plumbing.cancelling import give_way
from tests.explorers.samples import MARKUP, dot_explorer, drag, report
from tests.tools.refresh import WIDGET_VIEW


def pixels(explorer):
    return np.asarray(Image.open(io.BytesIO(explorer.image.value)))


def test_drawing_only_what_moves_gives_the_same_picture():
    quick, plain = dot_explorer(True), dot_explorer(False)
    for values in [{"x": 2}, {"title": MARKUP}, {"x": 3}]:
        before = pixels(quick)
        assert np.array_equal(pixels(quick.set(**values)), pixels(plain.set(**values)))
        assert not np.array_equal(pixels(quick), before)


def test_wiped_axes_draw_as_new_ones_do():
    def draw(*histories):
        figure, ax = new_figure("Bars.", size=(3, 2), margins={"left": 0.2})
        for heights in histories:
            wipe(ax)
            ax.bar_label(ax.bar(range(len(heights)), heights, color="teal"))
            ax.plot(heights, color="navy")
        return figure._repr_mimebundle_()[0]["image/png"]

    assert draw([90, -5, 40], [1, 2]) == draw([1, 2]) != draw([2, 1])


def test_bad_input_is_a_message_that_stays_text():
    explorer = dot_explorer(True)
    assert explorer.set(title="bad").problem == f"No {MARKUP}."
    assert "<b>" not in explorer.widget.children[1].value
    assert "at most" in explorer.set(title="long" * 1000).problem
    assert not explorer.set(title="good").problem


def test_a_message_hides_the_last_answer_until_it_is_mended(shell):
    explorer = dot_explorer(True)
    display(explorer)
    for values in [{"title": "bad"}, {"x": 2}]:
        assert explorer.set(**values).image.layout.visibility == "hidden"
        _, caption, picture = shell.outputs.values()
        assert "No &lt;b&gt;" in caption["text/html"] and "image/png" not in picture
    assert explorer.set(title="good").image.layout.visibility is None
    assert "image/png" in list(shell.outputs.values())[-1]


def test_reset_brings_back_the_first_picture():
    explorer = dot_explorer(False)
    first = pixels(explorer)
    assert explorer.reset_button.disabled
    explorer.set(x=3, title="bad").reset_button.click()
    assert np.array_equal(pixels(explorer), first) and not explorer.problem


@pytest.mark.parametrize(
    ("values", "start", "offered"),
    [
        ([32, 64, 128], 80, [32, 64, 80, 128]),
        ([32, 64, 128], np.float64(256), [32, 64, 128, 256]),
        (range(1, 3), 0, [0, 1, 2]),
        ([0.01, 0.1, 1], 0.05, [0.01, 0.05, 0.1, 1]),
        ([9, 5, 1], 7, [9, 7, 5, 1]),
        ([1, 2], 2.0, [1, 2]),
    ],
)
def test_a_slider_starts_at_any_number(values, start, offered):
    control = slider("x", values, start)
    assert [value for _, value in control.options] == offered and control.value == start
    assert type(control.value) is type(values[0])


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: slider("size", [1, 2], 1.5), "“size” takes a whole number, not 1.5"),
        (lambda: slider("rate", [0.1], "0.2"), "takes a number, not '0.2'"),
        (lambda: slider("rate", [0.1], float("nan")), "takes a number"),
        (lambda: slider("layer", range(1, 99), 0, only=True), "one of 1, 2, 3, …, 98, not 0"),
        (lambda: choice("way", ["mean", "sum"], "max"), "one of mean, sum, not 'max'"),
    ],
)
def test_a_start_that_cannot_work_is_a_message(make, message):
    with pytest.raises(WordspaceError, match=message):
        make()


@pytest.mark.parametrize("compiled", [False, True])
def test_an_interrupt_leaves_the_last_picture_and_says_whose_it_is(compiled):
    def update(n):
        if n == 2 and compiled:
            raise SystemError from KeyboardInterrupt()
        if n == 2:
            raise KeyboardInterrupt

    explorer = Explorer(new_figure("A.", size=(1, 1))[0], update, {"n": slider("n", [1, 2], 1)})
    before = explorer.image.value
    with pytest.raises(KeyboardInterrupt):
        explorer.set(n=2)
    assert explorer.problem.startswith("Interrupted. The picture is still that for n = 1.")
    assert explorer.image.value == before and explorer.image.layout.visibility is None
    assert not explorer.reset().problem


def test_the_saved_caption_has_the_settings_and_the_status(shell):
    controls = {"x": slider("η", [0.5, 1.0], 0.5), "word": text_box("word", MARKUP)}
    explorer = Explorer(new_figure("Nothing.", size=(1, 1))[0], lambda x, word: f"{x}!", controls)
    display(explorer)
    _, first, _ = shell.outputs.values()
    explorer.set(x=1.0)
    _, last, picture = shell.outputs.values()
    assert "η: <b>0.5</b>" in first["text/html"] and MARKUP not in first["text/html"]
    assert "η: <b>1</b>" in last["text/html"] and "1.0!" in last["text/html"]
    assert picture["image/png"]


def test_a_drag_is_sketched_and_only_its_release_is_saved(shell):
    figure, controls = new_figure("A.", size=(1, 1))[0], {"x": slider("x", [5, 6, 7], 5)}
    explorer = Explorer(figure, lambda x: f"exact {x}", controls, sketch=lambda x: f"rough {x}")
    display(explorer)
    for moving, status in (True, "rough 7"), (False, "exact 7"):
        drag(explorer, 0, 2, moving)
        assert explorer.status == status and explorer.values == {"x": 5}
        assert "exact 5" in list(shell.outputs.values())[1]["text/html"]
    report(explorer)  # Let go where it began, so the slider itself sends nothing.
    assert explorer.status == "exact 5"
    report(explorer, moved={"0": 1})
    assert explorer.values == {"x": 6} and "exact 6" in list(shell.outputs.values())[1]["text/html"]


def test_in_a_drag_a_slow_setting_gives_way_to_the_next_move(monkeypatch):
    monkeypatch.setattr("helpers.explorers.explorer.SLOW_SECONDS", 0)
    begun, finished = threading.Event(), []

    def update(x):
        while x == "endless":
            begun.set()
            give_way()
        finished.append(x)
        return x

    controls = {"x": slider("x", ["first", "endless", "last"], "first")}
    explorer = Explorer(new_figure("A.", size=(1, 1))[0], update, controls)
    report(explorer, held={"place": 0, "index": 1, "moving": True})
    assert begun.wait(60) and explorer.widget.children[-1].heard == 1
    drag(explorer, 0, 2)
    assert finished == ["first", "last"] and (explorer.status, explorer.problem) == ("last", "")


def test_a_bug_is_shown_and_raised():
    explorer = dot_explorer(True)
    with pytest.raises(ZeroDivisionError):
        explorer.controls["x"].value = 0
    assert "Unexpected error" in explorer.problem and explorer.image.layout.visibility == "hidden"


def test_a_slow_update_shows_each_stage():
    figure, axes = new_figure("Stages.", size=(3, 2))

    def update(stages):
        for stage in range(stages):
            axes.set_title(str(stage))
            yield f"stage {stage}"

    explorer, shown = Explorer(figure, update, {"stages": slider("stages", [2, 3], 2)}), []
    explorer.image.observe(shown.append, "value")
    assert explorer.set(stages=3).status == "stage 2" and len(shown) == 3


def test_an_explorer_leaves_a_picture_beside_its_widget(shell):
    explorer = dot_explorer(True)
    with capture_output() as captured:
        display(explorer)
    widget, _, picture = captured.outputs
    assert widget.data[WIDGET_VIEW]["model_id"] == explorer.widget.model_id
    assert picture.data == {"image/png": explorer.figure.png(), "text/plain": "Explorer: A dot."}
    assert picture.metadata["image/png"]["alt"] == "A dot."


def test_a_stopped_trainer_goes_on_and_a_changed_one_begins_again():
    done, stepped = [], threading.Event()

    def train(steps):
        done.clear()
        yield 0, "ready"
        for step in range(steps):
            done.append(step)
            stepped.set()
            threading.Event().wait(0.01)
            yield (step + 1) / steps, "training"

    figure, _ = new_figure("Training.", size=(3, 2))
    trainer = Trainer(figure, train, {"steps": slider("steps", [3, 100], 100)})
    trainer.start()
    assert stepped.wait(60)
    trainer.stop()
    assert 0 < len(done) < 100 and not trainer.finished
    done.append("stopped")
    asyncio.run(trainer.run())
    assert trainer.finished and len(done) == 101
    assert not trainer.set(steps=3).finished and not done


def test_a_failure_in_training_ends_the_cell():
    def train():
        yield 0, "ready"
        raise WordspaceError("It diverged.")

    with pytest.raises(WordspaceError, match="diverged"):
        asyncio.run(Trainer(new_figure("Training.", size=(3, 2))[0], train, {}).run())


@pytest.mark.parametrize(
    ("typed", "word", "noted"),
    [
        (" Man ", "man", False),
        ("man.", "man", True),
        ("“man”", "man", True),
        ("1990", "<num>", True),
        ("1066", "1066", False),
        ("C++", "C++", False),
        ("King", "King", False),
        ("paris!", "Paris", True),
        ("los angeles", "Los Angeles", False),
    ],
)
def test_a_word_is_read_as_typed_if_known_and_else_as_text(typed, word, noted):
    read = Reader(["man", "<num>", "1066", "C++", "king", "King", "Paris", "Los Angeles"])
    assert read.word(typed) == word and ("is read as" in read.note) == noted


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("New York", "2 words.*one word"),
        ("", "one word"),
        ("?!", "no word"),
        ("7", "<num>.*not in"),
    ],
)
def test_a_refusal_says_how_the_box_was_read(typed, says):
    with pytest.raises(WordspaceError, match=says):
        Reader(["network", "new", "york"]).word(typed)


def test_a_sentence_is_read_by_the_same_rule():
    read = Reader(["i", "like", "C++", "<num>", "."])
    assert read.words("I like c++ (1990) !") == ["i", "like", "C++", "<num>", "."]
    assert read.words("I “love”", unknown=True) == ["i", "love"] and "1990" in read.note
