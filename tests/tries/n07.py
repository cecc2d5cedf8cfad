"""What the Try lists of notebook 07 claim."""

from collections import Counter

from helpers.plots.scenes import TARGET
from tests.tries import claim


def answers(explorer):
    """The three answers in the status line."""
    return explorer.status.partition("… ")[2].removesuffix(".").split(", ")


def nearest(explorer):
    """The words that the map joins to the target, the question's own among them."""
    return [word for word, _ in explorer.figure.nearest(TARGET)]


@claim("*{word}* is the first answer, but the nearest word of all is *{own}* ...")
def famous(explorer, word, own):
    assert answers(explorer)[0] == word.lower() and nearest(explorer)[0] == own


@claim("`{a}`, `{b}`, `{c}` gives *{word}*. ...")
def irregular(explorer, word):
    assert answers(explorer)[0] == word


@claim("`{a}`, `{b}`, `{c}` has *{word}* among its first three answers. ...")
def fact(explorer, word):
    assert word in answers(explorer)


@claim("`{a}`, `{b}`, `{c}` has *{word}* near its target. But with `{same}` as both a and b, ...")
def no_offset(explorer, word, same):
    assert word in nearest(explorer)
    assert word in nearest(explorer.set(a=same, b=same))


def errors(notebook, start):
    """The wrong answer and the right one, for the patterns whose names start so."""
    rows = zip(notebook.questions.categories, notebook.questions, notebook.answers, strict=True)
    return [(x, q[3]) for name, q, x in rows if name.startswith(start) and x not in (None, q[3])]


def accuracy(notebook, pattern):
    return notebook.result.by_category[pattern].accuracy


@claim("Mostly it is another word. ... more common for verbs than for adjectives.")
def kinds_of_error(notebook):
    def same_start(start):
        alike = Counter(given[:3] == right[:3] for given, right in errors(notebook, start))
        return alike[True] / alike.total()

    assert same_start("") < 0.5 and same_start("VB") > same_start("JJ")


@claim("`{pattern}`: many wrong answers are comparatives all the same. ...")
def right_form(notebook, pattern):
    wrong = errors(notebook, pattern)
    assert sum(given.endswith("er") for given, _ in wrong) > len(wrong) / 4


@claim("`{pattern}`: possessives are harder than plurals. ...")
def possessives(notebook, pattern):
    assert accuracy(notebook, pattern) < accuracy(notebook, "NNS_NN")


@claim("`{pattern}`: easier than any pattern of adjectives. ...")
def easy(notebook, pattern):
    adjectives = [name for name in notebook.result.by_category if name.startswith("JJ")]
    assert all(accuracy(notebook, pattern) > accuracy(notebook, name) for name in adjectives)
