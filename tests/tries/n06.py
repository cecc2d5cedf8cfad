"""What the Try lists of notebook 06 claim."""

import re

import numpy as np

from helpers import explorers
from helpers.text import tokenize
from tests.tries import about, claim, seeds


def percentages(explorer):
    """What each step back keeps, and what reaches the subject."""
    return [float(number) for number in re.findall(r"(\d+)%", explorer.status)]


@seeds(1, 2)
def other_weights(notebook, seed):
    words = tokenize("Many people in that small town near the river")
    return notebook.fading_blame(notebook.wiki, words, "were", seed)


@claim("At memory {memory} each step back keeps half ... *people* gets {share}%.")
def halved(explorer, share):
    assert 49 <= percentages(explorer)[0] <= 51
    about(percentages(explorer)[1], share)


@claim("Memory {memory}, the usual start. Hardly any blame ...")
def no_memory(explorer):
    assert percentages(explorer)[0] < 5


@claim("Memory {memory}. Now *people* gets {share}%. Most units of our stored networks start so.")
def stored_memory(explorer, notebook, memory, share):
    about(percentages(explorer)[1], share, seeds=4)
    assert notebook.wiki.record["memory"] == memory


@claim("Memory {memory}. Almost nothing fades, ...")
def full_memory(explorer):
    assert percentages(explorer)[1] > 90


@seeds(1)
def toy(notebook, seed):
    return explorers.Learning(notebook.toy, notebook.toy_rivals, 32, 6, 0.3, seed=seed)


@claim("It passes the trigram model within four ... ends within {excess}% of the grammar's ...")
def near_the_grammar(explorer, notebook, excess):
    assert explorer.perplexities[4] < notebook.toy_rivals["trigram"]
    assert 1 < explorer.perplexities[-1] / notebook.true_perplexity < 1 + excess / 100
    explorer.first_result = explorer.perplexities[-1]
    # The prose under the map and the bars speaks of these settings.
    learned = explorer.model.vectors.select(notebook.language.words[:-1])
    overall, number = (scores[0] for scores in notebook.scores.values())
    assert 1.3 < notebook.paradigmaticity(learned, notebook.language.classes) < overall
    assert notebook.paradigmaticity(learned.select(notebook.noun_words), notebook.nouns) > number


@claim("Hidden size {hidden}. ... ends behind the trigram model.")
def too_small(explorer, notebook):
    assert explorer.perplexities[-1] > notebook.toy_rivals["trigram"]


@claim("**Reset**, then steps back {steps}. ... ends further from the grammar.")
def one_step(explorer):
    assert explorer.perplexities[-1] > 1.02 * explorer.first_result


@claim("**Reset**, then rate {rate}. ... ends behind the trigram model again.")
def overshoots(explorer, notebook):
    assert explorer.perplexities[-1] > notebook.toy_rivals["trigram"]
    learned = explorer.model.vectors.select(notebook.language.words[:-1])
    assert notebook.paradigmaticity(learned, notebook.language.classes) < 1.3


@seeds(1)
def english(notebook, seed):
    return explorers.Learning(
        notebook.speeches, notebook.rivals, 64, 4, 0.3, negatives=64, seed=seed
    )


@claim("It can, though narrowly, and only near the end. ... starts off the scale.)")
def beats_the_trigram(explorer, notebook):
    trigram = notebook.rivals["trigram"]
    assert 0.9 * trigram < explorer.perplexities[-1] < trigram < min(explorer.perplexities[:4])
    assert not explorer.diverged and explorer.perplexities[0] > 4 * trigram
    explorer.first_result = explorer.perplexities[-1]


@claim("Memory {memory}. It ends within {change}% of the same perplexity. ...")
def memory_is_free(explorer, memory, change):
    assert abs(explorer.perplexities[-1] / explorer.first_result - 1) < change / 100
    assert explorer.model.W.diagonal().mean() < 0.9 * memory


@claim("**Reset**, then rate {rate}. Training **diverges**, and the red triangles ...")
def diverges(explorer):
    [triangles] = [line for line in explorer.figure.axes[1].lines if line.get_marker() == "^"]
    assert "diverged" in explorer.status and len(triangles.get_xdata())
    assert np.isfinite(triangles.get_ydata()).all()


def expected(explorer):
    """The words beside each model's bars."""
    return [[word.get_text() for word in ax.get_yticklabels()] for ax in explorer.figure.axes[::2]]


@claim("The two expect different words. ...")
def two_models(explorer, notebook):
    stored, yours = expected(explorer)
    trained = notebook.on_english.model.next_words(explorer.values["text"], len(yours))
    assert stored != yours == [word for word, _ in trained]


@claim("`{text}`: ... *{plural}* more probable than *{singular}*. After `{other}` it is the ...")
def agreement(notebook, text, plural, singular, other):
    def surprise(start, verb):
        return notebook.wiki.surprisal([*tokenize(start), verb])[-1]

    assert surprise(text, plural) < surprise(text, singular)
    assert surprise(other, plural) > surprise(other, singular)


@claim("`{text}`: the stored model puts *{word}* first. ...")
def comparative(explorer, word):
    assert expected(explorer)[0][0] == word


@claim("`{text}`: your model has no word for *{word}*, ...")
def unknown_word(explorer, word):
    assert f"“{word}” as <unk>" in explorer.status
