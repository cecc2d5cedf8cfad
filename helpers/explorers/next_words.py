"""Asking a language model what comes next."""

from collections.abc import Callable
from textwrap import fill

from matplotlib.axes import Axes

from helpers.explorers.controls import slider, text_box
from helpers.explorers.explorer import Explorer
from helpers.explorers.language_model import Learning
from helpers.explorers.word_input import Reader
from helpers.plots.labels import shortened
from helpers.plots.style import GREEN, new_figure, wipe
from helpers.rnnlm import LanguageModel

TEMPERATURES = (0.1, 0.3, 0.5, 0.7, 1.0, 2.0)
SAMPLES, MAX_SAMPLE_WORDS = 3, 12


def next_word(
    model: LanguageModel, text: str, beside: Learning | Callable[[], Learning] | None = None
) -> Explorer:
    """The likeliest next words after a typed text, and sentences drawn from the model.

    A second row shows the same for the model that `beside` trains, and follows it. With
    `beside=lambda: trainer` it also follows the new trainer, when that one's cell is run again.
    """
    alt = "The most probable next words as bars, and sampled continuations."
    rows = 2 if beside else 1
    margins = {"left": 0.14, "right": 1, "bottom": 0.061, "top": 0.94, "wspace": 0, "hspace": 0.18}
    figure, axes = new_figure(alt, rows, 2, (10, 4.4), margins, width_ratios=[3, 7], squeeze=False)

    def trainer() -> Learning | None:
        return beside() if callable(beside) else beside

    def update(text: str, temperature: float, seed: int) -> str:
        read, yours = Reader(model.vectors), trainer()
        typed = read.words(text, unknown=True)
        start = " ".join(typed)
        models = {"The stored model": model}
        if yours:
            models[f"Yours: {yours.about}"] = yours.model
        for (bars, page), (name, each) in zip(axes, models.items(), strict=True):
            _draw_bars(bars, name, each.next_words(start, 10 // rows))
            seeds = range(SAMPLES * seed, SAMPLES * (seed + 1))
            drawn = [each.sample(start, i, MAX_SAMPLE_WORDS, temperature) for i in seeds]
            _draw_samples(page, typed, drawn)
        bars.set_xlabel("Probability of the next word")

        status = f"What follows “{start[-60:]}”?" if typed else "How do sentences start?"
        for whose, each in zip(("The stored", "Your"), models.values(), strict=False):
            if unknown := dict.fromkeys(word for word in typed if word not in each.vectors):
                status += f" {whose} model reads “{', '.join(unknown)[:40]}” as <unk>."
        status += read.note
        if yours and yours.diverged:
            status += " Your model has diverged."
        return status

    def follow(changed: Learning) -> None:
        if changed is trainer():
            explorer.set()

    controls = {
        "text": text_box("text", text, 800),
        "temperature": slider("temperature", TEMPERATURES, 0.5),
        "seed": slider("seed", range(10), 0),
    }
    explorer = Explorer(figure, update, controls)
    if beside:
        Learning.watchers.append(follow)
        explorer.closing.callback(Learning.watchers.remove, follow)
    return explorer


def _draw_bars(ax: Axes, title: str, likeliest: list[tuple[str, float]]) -> None:
    words, chances = zip(*likeliest, strict=True)
    wipe(ax)
    ax.set_title(title)
    ax.bar_label(ax.barh(range(len(words)), chances, color=GREEN), fmt=" {:.3f}")
    ax.set_yticks(range(len(words)), [shortened(word, 14) for word in words])
    ax.set(xlim=(0, 1.45 * chances[0]), ylim=(len(words) - 0.4, -0.6), xticks=[])


def _draw_samples(ax: Axes, typed: list[str], samples: list[list[str]]) -> None:
    wipe(ax)
    ax.set_axis_off()
    start = " ".join(typed if len(typed) <= 4 else ["…", *typed[-3:]])
    for i, words in enumerate(samples):
        sentence = f"{start} {' '.join(words)}".strip()
        ended = sentence.replace(" .", ".") if words[-1] == "." else f"{sentence} …"
        line = fill(ended, 64, max_lines=2, placeholder=" …")
        ax.text(0.02, 1 - (i + 0.5) / len(samples), line, va="center", size=12, in_layout=False)
