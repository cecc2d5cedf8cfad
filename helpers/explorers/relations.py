"""Explorers for notebook 08: typed pairs, a system's ratings against people's, and the origin."""

from collections.abc import Mapping, Sequence

import numpy as np

from helpers.errors import WordspaceError
from helpers.evaluation import Relation, score_ratings
from helpers.evaluation.semeval import rate_pairs
from helpers.explorers.controls import choice, slider, text_box
from helpers.explorers.explorer import Explorer
from helpers.explorers.word_input import Reader
from helpers.plots.style import BLUE, GREEN, INK, ORANGE, RED, new_figure, wipe
from helpers.vectors import WordVectors
from helpers.vectors.word_vectors import unit_rows

MAX_PAIRS = 12
ORIGINS = [step / 4 for step in range(-16, 17)]
ENDS = 5  # So many of the best pairs are listed, and as many of the worst.


def _typed_pairs(text: str, read: Reader) -> list[tuple[str, str]]:
    """Pairs such as a:b, with spaces, commas or semicolons between them."""
    text = ":".join(part.strip() for part in text.split(":"))
    pairs = [pair.split(":") for pair in text.replace(",", " ").replace(";", " ").split()]
    advice = f"This box takes 1 to {MAX_PAIRS} pairs of single words, such as tool:hammer."
    for pair in pairs:
        if len(pair) != 2 or "" in pair:
            raise WordspaceError(f"“{':'.join(pair)[:40]}” is not a pair. {advice}")
    if not 0 < len(pairs) <= MAX_PAIRS:
        raise WordspaceError(advice)
    return [(read.word(first), read.word(second)) for first, second in pairs]


def pair_ratings(vectors: WordVectors, prototypes: str, pairs: str) -> Explorer:
    """Rate typed pairs against typed prototypes."""
    figure, ax = new_figure("Typed word pairs as bars, from the best rated down.", size=(9, 4))
    ax.margins(x=0.12)
    ax.invert_yaxis()

    def update(prototypes: str, pairs: str) -> str:
        read = Reader(vectors)
        examples, rated = _typed_pairs(prototypes, read), _typed_pairs(pairs, read)
        ratings = rate_pairs(vectors, examples, rated)
        order = np.argsort(-ratings, kind="stable")
        names = [":".join(rated[i]) for i in order]
        wipe(ax)
        bars = ax.barh(range(len(names)), ratings[order], color=BLUE, tick_label=names)
        ax.bar_label(bars, fmt="%.2f", padding=3)
        ax.set(title=f"{names[0]} gets the highest rating", xlabel="rating: mean cos(b − a + c, d)")
        return f"Rated against {', '.join(map(':'.join, examples))}.{read.note}"

    controls = {
        "prototypes": text_box("prototypes a:b", prototypes, 820),
        "pairs": text_box("pairs c:d", pairs, 820),
    }
    return Explorer(figure, update, controls)


def moving_origin(words: Mapping[str, tuple[float, float]]) -> Explorer:
    """`words` gives a place in the plane to a, b, c and two candidates for d, in that order."""
    if len(words) != 5:
        raise WordspaceError("Give five words: a, b, c, and two candidates for d.")
    places, candidates = np.array(list(words.values()), float), list(words)[3:]
    a, b, c, *candidate_places = places
    target, floor = b - a + c, places[:, 1].min() - 2
    alt = "Five words and a target stay in place, and rays lead to them from an origin that moves."
    figure, ax = new_figure(alt, size=(9, 4.5))
    for start, end in (a, b), (c, target):
        ax.annotate("", end, start, arrowprops={"arrowstyle": "-|>", "color": BLUE, "lw": 2})
    colours, starts = [INK, INK, INK, GREEN, RED], list(words)[0:3:2]
    ax.scatter(*places.T, color=colours, zorder=3)
    ax.plot(*target, "o", ms=13, mfc="none", color=BLUE)
    for word, place, colour in zip(words, places, colours, strict=True):
        side = "right" if word in starts else "left"  # Away from the arrow that leaves it.
        shift = (-8 if word in starts else 8, 0)
        ax.annotate(word, place, shift, textcoords="offset points", color=colour, ha=side)
    ax.annotate("b − a + c", target, (-9, 9), textcoords="offset points", color=BLUE, ha="right")
    rays = [ax.plot([], [], "--", color=colour, lw=1.4)[0] for colour in (BLUE, GREEN, RED)]
    (mark,) = ax.plot([], [], "P", color=INK, ms=11)
    name = ax.text(0, floor - 0.25, "origin", ha="center", va="top")
    heading = ax.set_title(" ")
    ax.update_datalim([(min(ORIGINS), floor - 0.5), (max(ORIGINS), floor), *(places + 0.3)])
    ax.autoscale_view()
    ax.set(aspect="equal", xticks=[], yticks=[])
    ax.spines[:].set_visible(False)

    def update(origin: float) -> str:
        zero = np.array([origin, floor])
        for ray, end in zip(rays, [target, *candidate_places], strict=True):
            ray.set_data(*np.transpose([zero, end]))
        mark.set_data(*zero[:, None])
        name.set_x(origin)
        cosines = unit_rows(np.array(candidate_places) - zero) @ unit_rows(target - zero)
        heading.set_text(f"Seen from this origin, “{candidates[cosines.argmax()]}” is rated higher")
        distances = np.linalg.norm(np.array(candidate_places) - target, axis=1)
        return " ".join(
            f"{word}: cosine {cosine:.3f}, distance {distance:.1f}."
            for word, cosine, distance in zip(candidates, cosines, distances, strict=True)
        )

    controls = {"origin": slider("origin", ORIGINS, 0.0)}
    return Explorer(figure, update, controls, [*rays, mark, name, heading])


def relation_ranking(
    relations: Sequence[Relation], ratings: Mapping[str, Sequence[np.ndarray]], start: str
) -> Explorer:
    """One relation's pairs as people and as each system rate them, from the code `start` on."""
    alt = "A system's rating of each word pair against people's, and both sides' best and worst."
    margins = {"left": 0.085, "right": 0.996, "bottom": 0.115, "top": 0.854, "wspace": 0.08}
    figure, (ax, *lists) = new_figure(alt, 1, 3, (10, 4.6), margins, width_ratios=[1.7, 1, 1])

    def update(relation: int, system: str) -> str:
        chosen = relations[relation]
        rated = np.asarray(ratings[system][relation], dtype=float)
        known, gold = np.flatnonzero(np.isfinite(rated)), chosen.gold
        # A pair is reversed if people rate y:x above x:y.
        mirrored = {(y, x): value for (x, y), value in zip(chosen.pairs, gold, strict=True)}
        backwards = np.array([mirrored.get(pair, -np.inf) for pair in chosen.pairs]) > gold
        result = score_ratings([chosen], [rated])

        wipe(ax, *lists)
        ax.plot(gold[~backwards], rated[~backwards], "o", color=BLUE, label="a pair")
        ax.plot(gold[backwards], rated[backwards], "<", color=ORANGE, label="a reversed pair")
        ax.set(xlabel="people's rating", ylabel=f"rating by “{system}”")
        ax.legend(loc="lower left", bbox_to_anchor=(-0.05, 1), ncols=2, handletextpad=0)
        for column, who, values in zip(
            lists, ("people", f"“{system}”"), (gold, rated), strict=True
        ):
            order = known[np.argsort(-values[known], kind="stable")]
            names = [":".join(chosen.pairs[i]) + (" ◀" if backwards[i] else "") for i in order]
            column.set_axis_off()
            column.set_title(f"By {who}", fontweight="bold")
            lines = "\n".join([*names[:ENDS], "⋮", *names[-ENDS:]])
            column.text(0, 0.97, lines, va="top", linespacing=1.8, in_layout=False)
        figure.suptitle(f"{chosen.description[:75]}: ρ = {result.spearman:.2f}", y=0.99)
        prototypes = ", ".join(map(":".join, chosen.prototypes))
        unrated = f"{result.unrated} of {result.pairs} pairs have an unknown word."
        return f"Prototypes X:Y are {prototypes}. {unrated}"

    names = {f"{r.code} {r.name.partition(': ')[2]}": i for i, r in enumerate(relations)}
    codes = [relation.code for relation in relations]
    if start not in codes:
        raise WordspaceError(f"No relation here is “{start}”. There are {', '.join(codes)}.")
    controls = {
        "relation": choice("relation", names, codes.index(start)),
        "system": choice("system", [*ratings]),
    }
    return Explorer(figure, update, controls)
