"""Figures, tables and the base of the explorers."""

import asyncio
import io
import threading

import numpy as np
import pytest
from PIL import Image

from helpers.errors import WordspaceError
from helpers.explorers import Explorer, Trainer, slider, text_box
from helpers.plots import Table, new_figure

MARKUP = "<b>$x_$</b>"


def pixels(explorer):
    return np.asarray(Image.open(io.BytesIO(explorer.image.value)))


def dot_explorer(quick):
    figure, axes = new_figure("A dot.", size=(3, 2))
    figure.set_layout_engine("none")
    (dot,) = axes.plot([], [], "o")
    axes.set(xlim=(0, 4), ylim=(0, 2))

    def update(x, title):
        if title == "bad":
            raise WordspaceError(f"No {MARKUP}.")
        if title != axes.get_title("left"):
            axes.set_title(title)
        dot.set_data([x], [1 / x])

    controls = {"x": slider("x", range(4), 1), "title": text_box("title", "A dot")}
    return Explorer(figure, update, controls, moving=[dot] if quick else [])


def test_drawing_only_what_moves_gives_the_same_picture():
    quick, plain = dot_explorer(True), dot_explorer(False)
    for values in [{"x": 2}, {"title": MARKUP}, {"x": 3}]:
        before = pixels(quick)
        assert np.array_equal(pixels(quick.set(**values)), pixels(plain.set(**values)))
        assert not np.array_equal(pixels(quick), before)


def test_bad_input_is_a_message_that_stays_text():
    explorer = dot_explorer(True)
    before = explorer.image.value
    assert explorer.set(title="bad").problem == f"No {MARKUP}."
    assert explorer.image.value == before
    assert "<b>" not in explorer.widget.children[1].value
    assert "at most" in explorer.set(title="long" * 1000).problem
    assert not explorer.set(title="good").problem


def test_a_bug_is_shown_and_raised():
    explorer = dot_explorer(True)
    with pytest.raises(ZeroDivisionError):
        explorer.controls["x"].value = 0
    assert "Unexpected error" in explorer.problem


def test_a_slow_update_shows_each_stage():
    figure, axes = new_figure("Stages.", size=(3, 2))

    def update(stages):
        for stage in range(stages):
            axes.set_title(str(stage))
            yield f"stage {stage}"

    explorer, shown = Explorer(figure, update, {"stages": slider("stages", [2, 3], 2)}), []
    explorer.image.observe(shown.append, "value")
    assert explorer.set(stages=3).status == "stage 2" and len(shown) == 3


def test_an_explorer_leaves_a_picture_beside_its_widget():
    data, metadata = dot_explorer(True)._repr_mimebundle_()
    assert set(data) == {"application/vnd.jupyter.widget-view+json", "image/png", "text/plain"}
    assert data["text/plain"] == "Explorer: A dot." and metadata["image/png"]["alt"] == "A dot."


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
    stepped.wait()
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


def test_a_table_is_escaped_and_shows_its_numbers_as_text():
    table = Table(["word", "cosine"], [[MARKUP, 0.126], ["b", -0.001], ["c", None]], "Nearest")
    assert repr(table).splitlines() == [
        "Nearest",
        "word         cosine",
        "<b>$x_$</b>    0.13",
        "b              0.00",
        "c                 –",
    ]
    assert "&lt;b&gt;<span>$</span>x_" in table._repr_html_()


def test_logarithmic_axes_have_plain_numbers():
    figure, axes = new_figure("A line.")
    axes.loglog([1, 1000], [200, 800])
    figure._repr_mimebundle_()
    assert "1,000" in [label.get_text() for label in axes.get_xticklabels()]
    assert "400" in [label.get_text() for label in axes.get_yticklabels(minor=True)]
