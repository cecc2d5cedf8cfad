"""The RNN that skips frequent words."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from helpers.errors import WordspaceError
from helpers.rnnlm import kernels
from helpers.rnnlm.skimming import SkimmingRNN
from helpers.rnnlm.training import RNN
from helpers.text import Corpus
from helpers.training.loop import Training
from tests.toys import toy_corpus


@pytest.mark.parametrize(("kind", "name"), [(RNN, "skim"), (SkimmingRNN, "threshold")])
def test_frequent_words_are_thinned_and_the_bias_expects_what_is_left(monkeypatch, kind, name):
    rng = np.random.default_rng(0)
    tokens = rng.choice(3, 400_000, p=[0.81, 0.16, 0.03]).astype(np.int32)
    learner, read = kind(Corpus((".", "the", "rare"), tokens), 4, **{name: 0.04}), []
    monkeypatch.setattr(kernels, "learn", lambda *arguments: read.append(arguments[4].ravel()))
    learner.learn(tokens, 1, rng)
    counts = np.bincount(read[0])
    assert_allclose(counts / np.bincount(tokens), [2 / 9, 1 / 2, 1], rtol=0.02)
    assert_allclose(np.exp(learner.bias), counts / counts.sum(), rtol=0.03)
    assert "perplexity" not in learner.report()


def test_a_new_network_remembers_a_word_where_the_plain_one_has_forgotten_it():
    def trace(learner):
        first, second = (learner.model().states(np.array([word, 0, 0, 0, 0])) for word in (1, 2))
        gaps = np.linalg.norm(first - second, axis=1)
        return gaps[-1] / gaps[1]

    corpus = toy_corpus(100)
    assert trace(SkimmingRNN(corpus, 16)) == pytest.approx(0.75**4, rel=0.05)
    assert trace(RNN(corpus, 16)) < 0.001


def test_it_learns_which_words_belong_together_and_repeats_exactly():
    first, again = (SkimmingRNN(toy_corpus(12_000), 16, threshold=0.01) for _ in range(2))
    for learner in (first, again):
        Training(learner, epochs=2).run()
    assert all(word.startswith("seawho") for word, _ in first.vectors().neighbours("seawhoab", 3))
    assert_array_equal(first.arrays["U"], again.arrays["U"])


def test_a_checkpoint_with_another_threshold_is_refused(tmp_path):
    corpus, checkpoint = toy_corpus(500), tmp_path / "run.npz"
    Training(SkimmingRNN(corpus, 4, threshold=0.01), epochs=1).run(checkpoint)
    with pytest.raises(WordspaceError, match=r"threshold 0\.01, now 0\.02"):
        Training(SkimmingRNN(corpus, 4, threshold=0.02), epochs=1).run(checkpoint)
