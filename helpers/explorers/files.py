"""The explorer of notebook 13: a word's surroundings, in vectors from anywhere."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

from helpers.explorers.base import Explorer, slider, text_box
from helpers.plots.maps import WordMap
from helpers.plots.style import RED, new_figure
from helpers.systems import load_vectors
from helpers.vectors import WordVectors
from helpers.vectors.word_vectors import fold, unit_rows


def any_vectors(
    named: Mapping[str, WordVectors], word: str, limit: int = 50_000, encoding: str = "utf-8"
) -> Explorer:
    """Map a word's neighbours in one of `named`, or in a stored system or file cut to `limit`."""
    figure, ax = new_figure("A typed word and its nearest neighbours on a map.", size=(9, 5.4))
    view = WordMap(ax, label_size=12)
    (marked,) = ax.plot([], [], "D", ms=8, color=RED, zorder=6)

    @lru_cache(maxsize=1)
    def load(source: str) -> WordVectors:
        if fold(source) in named:
            return named[fold(source)]
        return load_vectors(source, limit=limit, encoding=encoding)

    def update(source: str, word: str, count: int) -> str:
        # File managers put quotes around a copied path.
        source = source.strip().strip("\"'")
        vectors = load(source)
        near = vectors.select([word, *(other for other, _ in vectors.neighbours(word, count))])
        view.show(WordVectors(near.words, unit_rows(near.matrix)))
        marked.set_data(*view.points[:1].T)
        ax.set_title(f"The words nearest to “{near.words[0]}” in {Path(source).name[:30]}")
        size = f"{len(vectors):,} words in {vectors.matrix.shape[1]} dimensions"
        return f"{size}. Nearest first: {', '.join(near.words[1:6])}."

    controls = {
        "source": text_box("vectors", next(iter(named)), 340),
        "word": text_box("word", word),
        "count": slider("neighbours", range(5, 41, 5), 25),
    }
    return Explorer(figure, update, controls)
