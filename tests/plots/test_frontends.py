"""What an explorer sends to VS Code and to Colab, which are imitated, and when it is saved."""

import asyncio
import itertools
import sys
import threading
from types import SimpleNamespace

import numpy as np
import pytest
from IPython.display import display

from helpers.explorers import Explorer, Trainer, explorer, relay, slider
from helpers.plots import LivingMap, Map, new_figure
from helpers.vectors import WordVectors
from tests.explorers.samples import dot_explorer
from tests.tools.refresh import WIDGET_VIEW


@pytest.fixture
def colab(shell, monkeypatch):
    output = SimpleNamespace(enabled=False, _widgets=SimpleNamespace(_installed_url=None))
    output.enable_custom_widget_manager = lambda: setattr(output, "enabled", True)
    monkeypatch.setitem(sys.modules, "google.colab.output", output)
    monkeypatch.setitem(sys.modules, "google.colab.errors", SimpleNamespace(Error=LookupError))
    monkeypatch.setattr(relay.ipykernel, "version_info", (6, 17, 1))
    shell.kernel = object()
    return output


def endless_trainer():
    def train():
        for step in itertools.count():
            threading.Event().wait(0.001)
            yield 0.5, f"step {step}"

    return Trainer(new_figure("Nothing.", size=(1, 1))[0], train, {})


def test_vs_code_saves_the_last_picture_beside_the_widget(shell):
    shell.user_ns["__vsc_ipynb_file__"] = "a.ipynb"
    dots = dot_explorer(False)
    display(dots)
    [first] = shell.outputs.values()
    dots.set(x=3)
    [last] = shell.outputs.values()
    assert last[WIDGET_VIEW] == first[WIDGET_VIEW]
    assert first["image/png"] != last["image/png"] == dots.image.value


def test_colab_gets_its_widget_manager_and_one_output_that_stays(shell, colab):
    dots = dot_explorer(False)
    display(dots)
    [first] = shell.outputs.values()
    dots.set(x=3)
    assert colab.enabled and list(shell.outputs.values()) == [first]
    assert {WIDGET_VIEW, "image/png"} <= set(first)


def test_in_colab_a_waiting_cell_reads_stop_from_the_page(colab):
    answers = iter([LookupError("The output is not there yet."), None, False, True])

    def eval_js(script, timeout_sec):
        if isinstance(answer := next(answers), Exception):
            raise answer
        return answer

    colab.eval_js, trainer = eval_js, endless_trainer()
    asyncio.run(trainer.run())
    assert trainer.status.startswith("Stopped") and list(answers) == []


def test_in_colab_the_page_asks_for_what_the_thread_did(colab, monkeypatch):
    trainer, sent = endless_trainer(), []
    trainer.start()
    assert trainer._relay.asking
    trainer.stop()
    line = trainer.widget.children[1]
    monkeypatch.setattr(line, "send_state", lambda keys: sent.append(line.get_state(keys)))
    trainer._relay._handle_custom_msg("news", [])
    assert "Stopped" in sent[0]["value"] and not trainer._relay.asking


def test_a_still_picture_gives_way_to_a_move_and_is_drawn_after_it(shell, monkeypatch):
    monkeypatch.setattr(explorer, "IDLE_SECONDS", 0)
    vectors = WordVectors(list("abcde"), np.random.default_rng(0).normal(size=(5, 3)))
    living, drawing, finished = LivingMap("Letters."), threading.Event(), []
    count = {"count": slider("count", [3, 4, 5], 3)}
    letters = Explorer(living, lambda count: living.put(Map(vectors.first(count))), count)
    display(letters)

    def draw(renderer):
        if letters.values["count"] == 4:
            drawing.set()
            letters._job.cancelled.wait(60)
        LivingMap.draw(living, renderer)
        finished.append(letters.values["count"])

    monkeypatch.setattr(living, "draw", draw)
    letters.set(count=4)
    assert drawing.wait(60)
    letters.set(count=5)._job.join(60)
    assert set(finished) == {5}
    fresh = LivingMap("Letters.", Map(vectors))._repr_mimebundle_()[0]
    assert list(shell.outputs.values())[-1]["image/png"] == fresh["image/png"]
