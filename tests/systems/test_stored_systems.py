"""The stored results against the stored vectors, and the command that rebuilds both."""

import json
import shutil
from dataclasses import asdict
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from helpers import evaluation
from helpers.errors import WordspaceError
from helpers.evaluation import answer, load_questions, load_relations, rate
from helpers.evaluation.semeval import RATINGS
from helpers.paths import course_folder
from helpers.rnnlm import RNNRecipe
from helpers.systems import load_model, load_vectors, pilots, store, stored, stored_names
from helpers.systems.catalog import (
    KEPT,
    NAMES,
    NETWORKS,
    PATTERNS,
    RIVALS,
    RUNS,
    SHARED_VOCABULARY,
    SYSTEMS,
    Run,
)
from helpers.text import Corpus
from wordspace.cli import main
from wordspace.reproduce import results, runs
from wordspace.reproduce.pipeline import Reproducer

# Another processor may break a near tie between two words the other way.
TIES = 4


def unlike(first, second):
    return sum(x != y for x, y in zip(first, second, strict=True))


@pytest.fixture(scope="module", params=KEPT)
def kept(request):
    return stored(request.param), load_vectors(request.param)


@pytest.mark.parametrize("on", ["generated", "msr"])
def test_stored_vectors_give_their_stored_answers(kept, on, needs):
    system, vectors = kept
    if on == "msr":
        needs("msr")
    questions = load_questions(on)
    assert unlike(answer(vectors, questions), system.answers(on)) <= TIES
    shared = answer(vectors.first(SHARED_VOCABULARY), questions)
    assert unlike(shared, system.answers(on, shared=True)) <= TIES


@pytest.mark.parametrize("split", ["test", "train"])
def test_stored_vectors_give_their_stored_ratings(kept, split, needs):
    system, vectors = kept
    needs("semeval")
    relations = load_relations(split)
    for rating in RATINGS:
        live = np.concatenate(rate(vectors, relations, rating))
        assert_allclose(live, np.concatenate(system.ratings(split, rating)), atol=1e-4)


def test_evaluate_gives_every_rating_of_a_system_without_its_vectors(
    needs, tmp_path, monkeypatch, capsys
):
    needs("semeval")
    monkeypatch.setattr(store, "cache_folder", lambda: tmp_path)
    found = []
    for rating in RATINGS:
        assert main(["evaluate", "rnn-1600", "--on", "semeval", "--rating", rating, "--json"]) == 0
        found.append(json.loads(capsys.readouterr().out)["spearman"])
        assert found[-1] == stored("rnn-1600").semeval("test", rating).spearman
    assert len(set(found)) == len(RATINGS)


def test_patterns_have_no_offsets_to_rate(needs, capsys):
    needs("semeval")
    assert main(["evaluate", PATTERNS, "--on", "semeval", "--rating", "cosine"]) == 1
    assert "no vectors" in capsys.readouterr().err


@pytest.mark.parametrize("name", NAMES)
def test_a_record_says_how_its_system_was_made(name):
    record = stored(name).record
    assert record["command"] == f"wordspace reproduce {name}"
    assert "Wikipedia" in record["text"]
    if name == PATTERNS:  # It draws nothing at random, and so has no seed.
        assert record["settings"] and record["pairs_found"] > 0
        return
    assert tuple(record["runs"]) == SYSTEMS[name].runs
    for run, made in record["runs"].items():
        # What the command would train today is what was trained.
        assert asdict(RUNS[run].recipe).items() <= made.items()
        assert (tuple(made["kinds"]), tuple(made["words_of"])) == (
            RUNS[run].kinds,
            RUNS[run].words_of,
        )
        assert made["words"] > 1_000_000


def test_the_networks_and_the_rivals_read_the_same_text_once():
    made = [stored(name).record["runs"][name] for name in NETWORKS | RIVALS]
    assert {(run["text"], run["epochs"]) for run in made} == {
        (stored(PATTERNS).record["read"]["text"], 1)
    }


def test_every_network_has_the_recipe_that_train_would_choose():
    made = stored("rnn-1600").record["runs"].values()
    assert sum(run["size"] for run in made) == 1600
    piloted = next(pilot["settings"] for pilot in pilots() if pilot["trial"] == "recipe")
    default = RNNRecipe.for_text(stored("rnn-80").record["runs"]["rnn-80"]["words"])
    for run in [*made, piloted]:
        assert RNNRecipe.from_record(run).changed(size=80, seed=0) == default


def test_stored_vectors_give_their_stored_similarity(kept, needs):
    needs("simlex")
    system, vectors = kept
    live = evaluation.load_similarity("simlex").score(vectors)
    assert system.similarity("simlex").spearman == pytest.approx(live.spearman, abs=1e-3)


def test_every_system_with_vectors_has_stored_similarity(needs):
    needs("simlex")
    for name in SYSTEMS:
        assert stored(name).similarity("wordsim").answerable > 300
    with pytest.raises(WordspaceError, match="no vectors"):
        stored(PATTERNS).similarity("simlex")


def test_every_row_of_the_papers_tables_has_a_stored_system():
    rows = {*evaluation.PAPER_TABLE_2, *evaluation.PAPER_TABLE_3, *evaluation.PAPER_TABLE_4}
    assert sorted(rows - set(stored_names())) == []


def test_the_data_folder_is_under_60_megabytes():
    sizes = [path.stat().st_size for path in course_folder("data").rglob("*") if path.is_file()]
    assert 0 < sum(sizes) < 60e6 and max(sizes) < 50e6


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
    similar = evaluation.SimilarityTest((("king", "man"),), np.ones(1))
    monkeypatch.setattr(runs, "wikipedia_and_books", lambda kinds, words_of: corpus)
    monkeypatch.setattr(results, "load_questions", lambda name: questions)
    monkeypatch.setattr(results, "load_relations", lambda split: [])
    monkeypatch.setattr(results, "load_similarity", lambda name: similar)
    assert store.results_path("best", ".json").is_relative_to(tmp_path)
    assert all(store.vectors_path(name).is_relative_to(tmp_path) for name in SYSTEMS)
    return questions


@pytest.mark.parametrize(
    ("name", "dimensions"),
    [("rnn-80", 80), ("rnn-160-uv", 320), ("cw-50", 50), ("hlbl-50", 50), ("word2vec", 160)],
)
def test_reproduce_stores_what_its_vectors_answer(tiny_course, name, dimensions):
    record = Reproducer().reproduce(name)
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


def test_best_joins_U_and_V_of_all_its_runs(tiny_course, monkeypatch):
    for run in SYSTEMS["best"].runs:
        monkeypatch.setitem(RUNS, run, Run(RUNS[run].recipe.changed(size=4)))
    assert main(["reproduce", "best"]) == 0
    assert tuple(stored("best").record["runs"]) == SYSTEMS["best"].runs
    assert load_vectors("best").matrix.shape[1] == len(SYSTEMS["best"].runs) * 2 * 4


def test_old_weights_are_not_published_after_the_recipe_changes(tiny_course, monkeypatch, capsys):
    assert main(["reproduce", "cw-50"]) == 0
    before = stored("cw-50").record
    monkeypatch.setitem(RUNS, "cw-50", Run(RUNS["cw-50"].recipe.changed(impostors=4)))
    assert main(["reproduce", "cw-50"]) == 1
    assert "impostors 32, now 4" in capsys.readouterr().err
    assert stored("cw-50").record == before


def test_a_released_checkpoint_is_kept_until_it_is_given_up(tiny_course, capsys):
    released, path = (
        Path(__file__).parents[1] / "earlier_formats/checkpoint-version-1.npz",
        runs.checkpoint_path("rnn-80"),
    )
    path.parent.mkdir(parents=True)
    shutil.copy(released, path)
    assert main(["reproduce", "rnn-80"]) == 1
    assert "tokenizer 1, now 3" in capsys.readouterr().err
    assert path.read_bytes() == released.read_bytes()
    assert main(["reproduce", "rnn-80", "--afresh"]) == 0


def test_lsa_records_its_recipe_too(tiny_course, monkeypatch):
    monkeypatch.setitem(RUNS, "lsa-640", Run(RUNS["lsa-640"].recipe.changed(size=3, sentences=2)))
    made = Reproducer().reproduce("lsa-640")["runs"]["lsa-640"]
    assert asdict(RUNS["lsa-640"].recipe).items() <= made.items()


def test_a_read_only_install_is_told_before_any_work(tiny_course, tmp_path, capsys):
    (tmp_path / "data").touch()  # No folder can be made here, whoever runs the test.
    assert main(["reproduce", "rnn-80"]) == 1
    assert "needs a checkout" in capsys.readouterr().err
    assert not (tmp_path / "cache").exists()


def test_an_unknown_system_is_refused_with_the_known_ones(tiny_course, capsys):
    assert main(["reproduce", "rnn-81"]) == 1
    assert "rnn-320" in capsys.readouterr().err
    with pytest.raises(WordspaceError, match="wordspace reproduce rnn-320"):
        load_vectors("rnn-320")
