"""What the Try lists of notebook 08 claim."""

import re

import numpy as np

from tests.tries import claim


def ratings(explorer):
    """The length of each pair's bar."""
    [ax] = explorer.figure.axes
    bars = zip(ax.get_yticklabels(), ax.containers[0], strict=True)
    return {label.get_text(): bar.get_width() for label, bar in bars}


def as_typed(explorer):
    return [ratings(explorer)[pair] for pair in explorer.values["pairs"].split()]


@claim("The true kinds come above *{unrelated}*, but so does *{alike}*, which even beats them ...")
def likeness(explorer, unrelated, alike):
    rated = ratings(explorer)
    kinds = [rated[pair] for pair in rated if pair not in (unrelated, alike, "hammer:tool")]
    assert min(kinds) > rated[unrelated] and rated[alike] > max(kinds)


@claim("Prototypes `{prototypes}`, and pairs `{pairs}`. The right pair beats its reverse, but ...")
def capitals(explorer):
    right, reverse, lookalike = as_typed(explorer)
    assert min(right, lookalike) > reverse


@claim("Prototypes `{prototypes}`, and pairs `{pairs}`. ... each pair beats its reverse.")
def parts(explorer):
    rated = as_typed(explorer)
    assert rated[0] > rated[1] and rated[2] > rated[3]


@claim("Prototypes `{prototypes}`, and pairs `{pairs}`. ... both orders beat the unrelated pair.")
def opposites(explorer):
    *both, unrelated = as_typed(explorer)
    assert min(both) > unrelated


def rho(explorer):
    """The ρ in the title."""
    return float(re.search(r"ρ = (\S+)", explorer.figure.get_suptitle())[1])


@claim("Even a ρ of {said} is a loose cloud, and most of the reversed pairs sit in its lower ...")
def reversed_pairs(explorer, said):
    others, turned = (line.get_xydata() for line in explorer.figure.axes[0].lines)
    assert (turned < np.nanmedian(others, axis=0)).all(axis=1).mean() > 0.5
    assert round(rho(explorer), 1) == float(said)


@claim("Relation *{relation}*, ... is among the easier ones: the cloud really rises.")
def easy(explorer, notebook):
    assert rho(explorer) > np.quantile(notebook.result.spearmans, 2 / 3)


@claim("In *{relation}* it hardly rises, or even falls. ...")
def hard(explorer):
    assert rho(explorer) < 0.1


@claim("Keep that relation, and go through the systems. ... varies widely by chance.")
def noisy(explorer):
    systems = explorer.controls["system"].options
    assert np.ptp([rho(explorer.set(system=system)) for system in systems]) > 0.15


def cosines_and_distances(explorer):
    return np.array(re.findall(r"cosine (\S+), distance (\d+\.\d)", explorer.status), float).T


@claim("It can. From origin {origin}, *{word}* lies right behind the ring, and wins.")
def far_word_wins(explorer, word):
    (hammer, cloud), (near, far) = cosines_and_distances(explorer)
    assert cloud > hammer and round(far / near) == 3
    assert word in explorer.figure.axes[0].get_title("left")


@claim("Origin {origin}. Now *{word}* wins, although no word has moved.")
def near_word_wins(explorer, word):
    assert word in explorer.figure.axes[0].get_title("left")


@claim("Origin {origin}. *{word}* wins from this side too. Only the cosines change, ...")
def distances_stay(explorer, word):
    assert word.lower() in explorer.figure.axes[0].get_title("left")
    distances = cosines_and_distances(explorer)[1]
    assert (cosines_and_distances(explorer.reset())[1] == distances).all()
