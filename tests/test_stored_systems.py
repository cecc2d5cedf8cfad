"""The stored results against the stored vectors, and the command that rebuilds both."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from helpers import evaluation
from helpers.cli import main
from helpers.errors import WordspaceError
from helpers.evaluation import answer, load_questions, load_relations, rate
from helpers.paths import course_folder
from helpers.systems import load_model, load_vectors, reproduce, store, stored, stored_names
from helpers.systems.catalog import KEPT, PATTERNS, RUNS, SHARED_VOCABULARY, SYSTEMS
from helpers.text import Corpus

# Another processor may break a near tie between two words the other way.
TIES = 4


def or_skip(load, name):
    try:
        return load(name)
    except WordspaceError as error:
        pytest.skip(str(error))


def differences(first, second):
    return sum(x != y for x, y in zip(first, second, strict=True))


@pytest.fixture(scope="module", params=KEPT)
def kept(request):
    return stored(request.param), load_vectors(request.param)


@pytest.mark.parametrize("on", ["generated", "msr"])
def test_stored_vectors_give_their_stored_answers(kept, on):
    system, vectors = kept
    questions = load_questions(on) if on == "generated" else or_skip(load_questions, on)
    assert differences(answer(vectors, questions), system.answers(on)) <= TIES
    shared = answer(vectors.first(SHARED_VOCABULARY), questions)
    assert differences(shared, system.answers(on, shared=True)) <= TIES


@pytest.mark.parametrize("split", ["test", "train"])
def test_stored_vectors_give_their_stored_ratings(kept, split):
    system, vectors = kept
    ratings = rate(vectors, or_skip(load_relations, split))
    assert_allclose(np.concatenate(ratings), np.concatenate(system.ratings(split)), atol=1e-4)


@pytest.mark.parametrize("name", stored_names())
def test_a_record_says_how_its_system_was_made(name):
    record = stored(name).record
    assert record["command"] == f"wordspace reproduce {name}"
    assert "Wikipedia" in record["text"]
    if name == PATTERNS:  # It draws nothing at random, and so has no seed.
        assert record["settings"] and record["pairs_found"] > 0
        return
    assert tuple(record["runs"]) == SYSTEMS[name].all_runs
    for run, made in record["runs"].items():
        # What the command would train today is what was trained.
        assert vars(RUNS[run]).items() <= made.items()
        assert made["words"] > 1_000_000 and "seed" in made


def test_every_row_of_the_papers_tables_has_a_stored_system():
    rows = {*evaluation.PAPER_TABLE_2, *evaluation.PAPER_TABLE_3, *evaluation.PAPER_TABLE_4}
    assert sorted(rows - set(stored_names())) == []


def test_the_data_folder_is_under_50_megabytes():
    sizes = [path.stat().st_size for path in course_folder("data").rglob("*") if path.is_file()]
    assert 0 < sum(sizes) < 50e6


@pytest.fixture
def tiny_course(tmp_path, monkeypatch):
    """A few questions, a random text of their words, and every folder within `tmp_path`."""
    generated = load_questions("generated")
    questions = generated.where(np.arange(len(generated)) % 400 == 0)
    words = sorted(questions.words | {"king", "man", "woman"})
    drawn = np.random.default_rng(0).choice(words, (600, 7)).tolist()
    corpus = Corpus.from_sentences([*sentence, "."] for sentence in drawn)
    monkeypatch.setenv("WORDSPACE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(store, "course_folder", lambda name: tmp_path / name)
    monkeypatch.setattr(reproduce, "wikipedia", lambda: corpus)
    monkeypatch.setattr(reproduce, "load_questions", lambda name: questions)
    monkeypatch.setattr(reproduce, "load_relations", lambda split: [])
    assert store.results_path("best", ".json").is_relative_to(tmp_path)
    assert all(store.vectors_path(name).is_relative_to(tmp_path) for name in SYSTEMS)
    return questions


@pytest.mark.parametrize(
    ("name", "dimensions"), [("rnn-80", 80), ("rnn-160-uv", 320), ("cw-50", 50), ("hlbl-50", 50)]
)
def test_reproduce_stores_what_its_vectors_answer(tiny_course, name, dimensions):
    record = reproduce.Workshop().reproduce(name)
    assert stored_names() == [name] and stored(name).record == record
    vectors = load_vectors(name)
    assert vectors.matrix.shape[1] == record["dimensions"] == dimensions
    assert stored(name).answers("generated") == answer(vectors, tiny_course)
    assert None not in stored(name).answers("generated")


def test_reproduce_reuses_a_finished_run_and_repeats_it_when_asked(tiny_course):
    models = []
    for flags in ([], [], ["--afresh"]):
        assert main(["reproduce", "rnn-80", *flags]) == 0
        models.append(load_model("rnn-80"))
    first, reused, repeated = models
    assert reused.record["seconds"] == first.record["seconds"] != repeated.record["seconds"]
    assert_array_equal(first.U, reused.U)
    assert_array_equal(first.U, repeated.U)


def test_best_builds_its_base_once_and_again_when_asked(tiny_course, monkeypatch):
    for run in SYSTEMS["best"].all_runs:
        monkeypatch.setitem(RUNS, run, replace(RUNS[run], size=8, epochs=1))

    def seconds(*flags):
        assert main(["reproduce", "best", *flags]) == 0
        return {run: made["seconds"] for run, made in stored("best").record["runs"].items()}

    first = seconds()
    assert stored_names() == ["best-plain", "best"]
    assert tuple(first) == SYSTEMS["best"].all_runs
    assert load_vectors("best").matrix.shape[1] == 4 * 2 * 8
    reproduce.drop_checkpoints(["best-plain"])
    assert seconds() == first
    assert all(again != first[run] for run, again in seconds("--afresh").items())


def test_an_unknown_system_is_refused_with_the_known_ones(tiny_course, capsys):
    assert main(["reproduce", "rnn-81"]) == 1
    assert "rnn-320" in capsys.readouterr().err
    with pytest.raises(WordspaceError, match="wordspace reproduce rnn-320"):
        load_vectors("rnn-320")
