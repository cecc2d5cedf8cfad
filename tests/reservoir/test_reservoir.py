"""Frank's model: the compiled rule, its extrapolation, the measures, the command and the maps."""

import json

import numpy as np
import pytest

from helpers import explorers
from helpers.errors import WordspaceError
from helpers.language import Sentences, frank
from helpers.reservoir import (
    Experiment,
    MeanRule,
    Reservoir,
    paradigmaticity,
    two_component_variance,
)
from helpers.reservoir.eigenbasis_counts import ModalRule
from helpers.reservoir.extrapolation import ModalReader
from helpers.vectors import WordVectors
from tests.benchmarks.reservoir import extrapolation_error, plain_pass
from tests.explorers.samples import drag
from wordspace.cli import main


@pytest.fixture(scope="module")
def experiment():
    return Experiment(frank())


def test_the_compiled_rule_is_the_plain_one(experiment):
    sentences, model = experiment.language.sample(200), experiment.untrained(13, 7)
    assert np.abs(np.linalg.eigvals(model.W)).max() == pytest.approx(1)
    V = model.V.copy()
    plain_pass(model.W, V, sentences, eta=0.05)
    assert np.allclose(model.trained(sentences, 0.05).V, V)
    assert model.distances(sentences).sum() == pytest.approx(
        plain_pass(model.W, model.V, sentences)
    )


def test_a_run_reports_the_measures_of_its_models(experiment):
    for run in experiment.run(), experiment.run(25, 20, 0.01, 7):
        for at in 0, -1:
            reported = run.syntagmaticity[at], run.paradigmaticity[at]
            assert reported == pytest.approx(experiment.measures(run.models[at]), rel=1e-5)


def test_the_measures_on_points_that_can_be_checked_by_eye():
    vectors = WordVectors("abcde", np.array([[0.0], [1], [10], [11], [500]]))
    assert paradigmaticity(vectors, {"low": "ab", "high": "cd"}) == 10
    with pytest.raises(WordspaceError, match="two classes"):
        paradigmaticity(vectors, {"low": "ab"})
    star = np.vstack([np.diag([3.0, 2, 1]), -np.diag([3.0, 2, 1])]) + 7
    assert two_component_variance(WordVectors("abcdef", star)) == pytest.approx(13 / 14)


def test_the_papers_figures_over_ten_seeds(capsys):
    results = []
    for seed in range(10):
        assert main(["selforganize", "--json", "--seed", str(seed)]) == 0
        results.append(json.loads(capsys.readouterr().out))
    median = {key: np.median([r[key] for r in results]) for key in results[0] if key != "method"}
    assert median["syntagmaticity"] == pytest.approx(1.28, abs=0.08)
    assert median["paradigmaticity"] > 2 and median["two_component_variance"] >= 0.88
    assert median["mean_sentence_length"] == pytest.approx(5.5, abs=0.15)
    assert median["cycles"] == 100 and median["seconds"] > 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--eta 0.5", "diverged at η = 0.5"),
        ("--eta nan", "η must be"),
        ("--k 60", "k must be"),
        ("--seed -1", "seed must be"),
        ("--grammar absent.pcfg", "cannot be read"),
    ],
)
def test_the_command_names_what_went_wrong(arguments, message, capsys):
    assert main(["selforganize", *arguments.split()]) == 1
    assert message in capsys.readouterr().err


@pytest.mark.parametrize(
    ("n", "k", "eta"), [(60, 50, 0.001), (25, 5, 0.0001), (33, 16, 0.003), (25, 20, 1e-7)]
)
def test_a_run_agrees_with_reading_every_cycle(experiment, n, k, eta):
    assert experiment.train(n, k, eta).method == "extrapolated"
    assert 0 < extrapolation_error(experiment, n, k, eta) < 0.003


@pytest.mark.parametrize(("n", "k"), [(2, 1), (7, 2), (33, 17), (40, 39)])
def test_a_cycle_along_the_eigenvectors_is_the_plain_one(experiment, n, k):
    model, text = experiment.untrained(n, k), experiment.language.sample(200)
    read = ModalReader(model, text, 0.02).cycle(model.V)
    assert np.allclose(read, model.trained(text, 0.02).V, atol=1e-4)


def test_a_rough_map_is_near_the_exact_one(experiment):
    rough, exact = experiment.train(tolerance=0.1).model.V, experiment.train().model.V
    assert 0.003 < np.linalg.norm(rough - exact) / np.linalg.norm(exact) < 0.1


def test_stopping_once_settled_changes_nothing(experiment):
    model = experiment.untrained(25, 20).trained(experiment.training, 0.03, cycles=30)
    assert np.allclose(experiment.run(25, 20, 0.03, 30, exact=True).model.V, model.V, atol=1e-5)


def test_the_map_leaves_out_and_names_only_the_far_words(experiment):
    [scene] = explorers.self_organization(experiment).figure.scenes
    missing = set(experiment.language.words) - {*scene["words"], "."}
    assert missing == {"what", "where", "that", "those", "does", "do"}
    assert all(word in scene["remark"] for word in missing)


def test_training_arrives_at_the_fixed_point(experiment):
    model = experiment.untrained(25, 20)
    solved = MeanRule(model, experiment.training).fixed_point().V
    trained = model.trained(experiment.training, cycles=300).V
    assert np.linalg.norm(trained - solved) < 0.01 * np.linalg.norm(solved)


def test_tokens_and_matrices_that_do_not_fit_never_reach_a_kernel(experiment):
    with pytest.raises(WordspaceError, match="Tokens must be"):
        Sentences(["a", "."], np.array([0, 2]))
    with pytest.raises(WordspaceError, match="differently"):
        experiment.untrained().distances(Sentences.of([["a"]], ["a", "."]))
    with pytest.raises(WordspaceError, match="at most n"):
        Reservoir(("a", "."), np.eye(2), np.ones((2, 3)))


def test_the_sliders_keep_k_below_n_and_explain_divergence(experiment):
    explorer = explorers.self_organization(experiment)
    assert explorer.set(n=25).values["k"] == 22 and explorer.set(n=100, k=5).values["k"] == 20
    picture = bytes(explorer.image.value)
    assert "diverged" in explorer.set(n=60, k=50, eta=1.0).status
    assert bytes(explorer.image.value) != picture


@pytest.mark.parametrize("eta", [0.001, 0.03, 1.0])
def test_a_sketch_shows_no_measure_and_moves_no_slider(experiment, eta):
    explorer = explorers.self_organization(experiment).set(eta=eta)
    drag(explorer, 0, 0)
    [scene] = explorer.figure.scenes
    assert "rough" in explorer.status and "so it is 22" in explorer.status
    assert {value for curve in scene["curves"] for value in curve["values"]} == {None}
    assert explorer.values == {"n": 60, "k": 50, "eta": eta}


def test_a_sketch_is_near_the_trained_vectors(experiment):
    rough, exact = experiment.sketch(40, 20, 0.001).model.V, experiment.train(40, 20).model.V
    assert np.linalg.norm(rough - exact) < 0.02 * np.linalg.norm(exact)


def test_the_modal_rule_is_the_mean_rule(experiment):
    for n, k in (7, 3), (25, 22):
        model = experiment.untrained(n, k)
        plain, modal = (
            r(model, experiment.training).change(model.V) for r in (MeanRule, ModalRule)
        )
        assert np.allclose(modal, plain)


def test_the_final_measures_are_those_of_a_whole_run(experiment):
    whole, final = experiment.run(25, 12), experiment.final(25, 12)
    assert final.cycles == [0, 100] and np.allclose(final.model.V, whole.model.V, atol=1e-3)


def test_a_move_of_a_slider_leaves_the_still_picture_for_later(experiment):
    explorer = explorers.self_organization(experiment).set(n=25, k=10)
    assert explorer.figure.stale and not explorer.figure.axes
    assert explorer.image.value and explorer.figure.axes


def test_the_close_up_lists_the_neighbours_at_the_chosen_cycle(experiment):
    explorer = explorers.word_neighbours(experiment, "dog").set(word="“Who”")
    vectors = experiment.run().models[5].vectors
    nearest = vectors.words[np.linalg.norm(vectors.matrix - vectors["who"], axis=1).argsort()[1]]
    [scene] = explorer.figure.scenes
    assert scene["words"][scene["focus"]] == "who" and scene["names"][5] == "cycle 5"
    assert explorer.figure.nearest("who", frame=5)[0][0] == nearest
