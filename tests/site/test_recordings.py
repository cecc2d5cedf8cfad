"""Recording explorers for the site. tests/browser/test_recordings.py plays the real ones."""

import json

import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from helpers.errors import WordspaceError
from helpers.explorers import Explorer, Trainer, choice, slider, text_box
from helpers.plots import new_figure
from tests.explorers.samples import MARKUP
from wordspace.site.recording import cache
from wordspace.site.recording.markup import markup
from wordspace.site.recording.recorder import MAX_STOPS, Recorder

CAPTION = {"text/html": '<div class="wordspace-caption"><i>(run it)</i></div>'}
CODE = """from helpers import explorers, plots
with open({runs!r}, "a") as file:
    file.write("x")
explorers.Explorer(plots.new_figure("A.", size=(1, 1))[0], lambda: {status}, {{}})"""


def figure():
    return new_figure("A.", size=(1, 1))[0]


def recorded(explorer, folder, *steps):
    """The index, and the status lines of each take by what its controls show."""
    recorder = Recorder(explorer, folder)
    recorder.follow(steps)
    recorder.sweep()
    index, lines = recorder.index(), {}
    for take in index["takes"]:
        frames = json.loads((folder / take["file"]).read_text().partition(" = ")[2][:-1])
        lines[take["shows"]] = [frame["status"] for frame in frames]
    return index, lines


def test_steps_carry_over_and_each_way_to_one_is_recorded(tmp_path):
    controls = {"a": text_box("a", "x"), "b": text_box("b", "y")}
    explorer = Explorer(figure(), lambda a, b: a + b, controls)
    steps = {"a": "p", "b": "q"}, {"b": "r"}, "Reset", {"a": ["s", "t"]}, {"b": "u"}
    _, lines = recorded(explorer, tmp_path, *steps)
    assert {line for [line] in lines.values()} == {"xy", "py", "xq", "pq", "pr", "sy", "ty", "xu"}
    assert all(line == "".join(setting) for setting, [line] in lines.items())


def test_a_long_slider_is_thinned_and_a_long_menu_keeps_what_is_named(tmp_path):
    menu = choice("m", {f"{i}a name": i for i in range(50)})
    explorer = Explorer(figure(), lambda n, m: "", {"n": slider("n", range(200), 0), "m": menu})
    index, _ = recorded(explorer, tmp_path, {"m": "7a"})
    along, entries = (control["stops"] for control in index["controls"])
    assert (len(along), along[-1], entries) == (MAX_STOPS, "199", ["0a name", "7a name"])


def test_a_setting_that_the_explorer_refuses_is_shown_as_it_leaves_it(tmp_path):
    def update(k):
        controls["k"].value = min(k, 2)
        if k == 0:
            raise WordspaceError("Too few.")
        return f"k = {k}"

    controls = {"k": slider("k", range(5), 1)}
    _, lines = recorded(Explorer(figure(), update, controls), tmp_path)
    assert lines == {("1",): ["k = 1"], ("0",): ["Too few."], ("2",): ["k = 2"]}


def test_a_trainer_is_recorded_from_start_to_end(tmp_path):
    def train(steps):
        yield from ((step / steps, f"step {step}") for step in range(steps + 1))

    trainer = Trainer(figure(), train, {"steps": slider("steps", [2, 50, 99, 160], 50)})
    index, lines = recorded(trainer, tmp_path)
    assert lines["160",] == [f"step {step}" for step in range(0, 161, 20)]
    assert lines.keys() == {("2",), ("50",), ("160",)} and index["opening"]["status"] == "step 50"


@pytest.mark.parametrize("step", [{"n": 9}, {"m": 1}, "+1"])
def test_a_step_that_cannot_be_taken_is_named(tmp_path, step):
    explorer = Explorer(figure(), lambda n: "", {"n": slider("n", [1, 2], 1)})
    with pytest.raises(WordspaceError, match=r"“n” cannot be set to 9|“m”|“\+1”"):
        recorded(explorer, tmp_path, step)


def test_text_stays_text_on_the_page(tmp_path):
    explorer = Explorer(figure(), lambda a: a, {"a": text_box(MARKUP, MARKUP)})
    index, _ = recorded(explorer, tmp_path, {"a": "</select><b>"})
    assert "<b>" not in markup(index | {"folder": "a", "cell": "b"}, "")


@pytest.fixture
def build(tmp_path, monkeypatch):
    """Records a notebook of one explorer. Returns its recordings, and how often it has run."""
    monkeypatch.setenv("WORDSPACE_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("WORDSPACE_DATA", raising=False)
    runs, sites = tmp_path / "runs", iter("abcdef")
    runs.touch()

    def build(status, **metadata):
        shown = {"outputs": [new_output("display_data", CAPTION)], "metadata": metadata}
        cell = new_code_cell(CODE.format(runs=str(runs), status=status), id="a", **shown)
        notebooks = {"1.ipynb": new_notebook(cells=[cell])}
        found = cache.write_recordings(notebooks, tmp_path / next(sites))
        return found["1.ipynb"], len(runs.read_text())

    return build


def test_a_notebook_is_run_again_only_when_it_has_changed(build, tmp_path):
    first = build("'one'")
    assert first[1] == 1 and build("'one'") == first
    changed, runs = build("'two'")
    assert (changed["a"]["opening"]["status"], runs) == ("two", 2)
    assert len(list(tmp_path.glob("cache/**/*.js"))) == 1


def test_an_explorer_that_fails_or_lacks_its_data_stays_a_still_picture(build, capsys):
    assert build("1 / 0") == ({}, 1) and "ZeroDivisionError" in capsys.readouterr().err
    assert build("''", tags=["needs-msr"]) == ({}, 1) and "still" in capsys.readouterr().err
    for _ in "first", "cached":
        assert build("''", record=["+1"]) == ({}, 2) and "no button" in capsys.readouterr().err


def test_a_change_to_the_masked_words_makes_the_recordings_stale(tmp_path, monkeypatch):
    monkeypatch.setattr(cache.helpers, "__file__", str(tmp_path / "__init__.py"))
    versions = set()
    for words in "one", "one two":
        (tmp_path / "masked_words.txt").write_text(words)
        versions.add(cache._course_version.__wrapped__())
    assert len(versions) == 2
