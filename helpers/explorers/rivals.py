"""One word's neighbours, by several methods."""

from collections.abc import Mapping

from helpers.explorers.controls import text_box
from helpers.explorers.explorer import Explorer
from helpers.explorers.word_input import Reader
from helpers.plots.style import PALETTE, new_figure, wipe
from helpers.vectors import WordVectors

SHOWN = 7


def neighbour_lists(systems: Mapping[str, WordVectors], word: str) -> Explorer:
    """A panel for each system, with the words that it puts nearest to a typed one."""
    alt = f"The nearest words to a typed word, with their cosines, in {', '.join(systems)}."
    figure, axes = new_figure(alt, 1, len(systems), size=(10, 3.8), squeeze=False)

    def update(word: str) -> str:
        read = Reader(next(iter(systems.values())))
        word = read.word(word)
        found = {name: vectors.neighbours(word, SHOWN) for name, vectors in systems.items()}
        for number, (ax, (name, near)) in enumerate(zip(axes[0], found.items(), strict=True)):
            colour = PALETTE[number % len(PALETTE)]
            wipe(ax)
            bars = ax.barh(range(len(near)), [cosine for _, cosine in near], color=colour)
            ax.bar_label(bars, fmt="%.2f", padding=3)
            ax.set_yticks(range(len(near)), [other for other, _ in near])
            ax.set(title=name, xlabel="Cosine", ylim=(len(near) - 0.4, -0.6))
            ax.set(xlim=(0, 1.3), xticks=[0, 0.5, 1])
        figure.suptitle(f"Each method has its own idea of what is near “{word[:30]}”")
        nearest = "; ".join(f"{near[0][0]} ({name})" for name, near in found.items())
        return f"Nearest: {nearest}.{read.note}"

    return Explorer(figure, update, {"word": text_box("word", word)})
