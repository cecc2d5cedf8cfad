"""The stored systems: which runs each needs, and how its vectors are made from them."""

from dataclasses import dataclass, replace

from helpers.rivals.latent_semantics import LSARecipe
from helpers.rivals.log_bilinear import HLBLRecipe
from helpers.rivals.ranking import RankingRecipe
from helpers.rnnlm import RNNRecipe
from helpers.skipgram import SkipGramRecipe
from helpers.text.english import BOTH
from helpers.training.recipe import Recipe

CREDIT = (
    "English Wikipedia, by its contributors (CC BY-SA), and public-domain books from Project"
    " Gutenberg, as collected by Shibamouli Lahiri (2014): `wordspace fetch wikipedia books`"
)


@dataclass(frozen=True)
class Run:
    """The configuration of a training run: a recipe, and the text that it reads."""

    recipe: Recipe
    tokens: int | None = None  # Only the first so many.
    kinds: tuple[str, ...] = BOTH
    words_of: tuple[str, ...] = BOTH  # The kinds whose commonest words are the vocabulary.


@dataclass(frozen=True)
class System:
    """The vectors of these runs side by side, with V too if `joined`, reduced to `size` if set."""

    runs: tuple[str, ...]
    joined: bool = False
    size: int | None = None
    leading: int | None = None  # Keep only so many of the run's dimensions.


# Networks with one seed read the text in one order, and so add less to each other when joined.
NETWORKS = {
    "rnn-640": Run(RNNRecipe(size=640, seed=3)),
    "rnn-320": Run(RNNRecipe(size=320, seed=2)),
    "rnn-160": Run(RNNRecipe(size=160, seed=1)),
    "rnn-160-b": Run(RNNRecipe(size=160, seed=5)),
    "rnn-160-c": Run(RNNRecipe(size=160, seed=6)),
    "rnn-80": Run(RNNRecipe(size=80, seed=0)),
    "rnn-80-b": Run(RNNRecipe(size=80, seed=4)),
}

QUARTER = 69_000_000  # Tokens: about a quarter of the text, and as many as Wikipedia has.
FREE_W = RNNRecipe(W_share=0.02, W_every=1)
# Each differs from rnn-80-quarter in one thing, but for the last, which differs from rnn-80-free.
COMPARISONS = {
    "rnn-80-quarter": Run(RNNRecipe(), QUARTER),
    "rnn-80-sixteenth": Run(RNNRecipe(), QUARTER // 4),
    "rnn-80-wikipedia": Run(RNNRecipe(), QUARTER, kinds=("wikipedia",)),
    "rnn-80-books": Run(RNNRecipe(), QUARTER, kinds=("books",)),
    "rnn-80-wikipedia-words": Run(RNNRecipe(), QUARTER, words_of=("wikipedia",)),
    "rnn-80-free": Run(FREE_W, QUARTER),
    "rnn-80-no-memory": Run(replace(FREE_W, memory=0), QUARTER),
}

# The paper's own network, and the first step from it towards ours.
PAPER = {
    "paper-80": Run(RNNRecipe(size=80, seed=0).as_in_the_paper()),
    "paper-320": Run(RNNRecipe(size=320, seed=2).as_in_the_paper()),
    "paper-640": Run(RNNRecipe(size=640, seed=3).as_in_the_paper()),
    "paper-80-centred": Run(replace(FREE_W, memory=0)),
}

RIVALS = {
    "lsa-640": Run(LSARecipe(size=640)),
    "lsa-320-sentence": Run(LSARecipe(size=320, sentences=1)),
    "cw-50": Run(RankingRecipe(size=50, focus=RNNRecipe.focus)),
    "cw-100": Run(RankingRecipe(size=100, focus=RNNRecipe.focus)),
    "hlbl-50": Run(HLBLRecipe(size=50)),
    "hlbl-100": Run(HLBLRecipe(size=100)),
    "word2vec": Run(SkipGramRecipe()),
}
RUNS = NETWORKS | PAPER | COMPARISONS | RIVALS

SYSTEMS = {name: System((name,)) for name in RUNS}
SYSTEMS["rnn-1600"] = System(tuple(NETWORKS))
for _size in ("80", "160", "320", "640", "1600", "80-quarter", "80-sixteenth"):
    SYSTEMS[f"rnn-{_size}-uv"] = replace(SYSTEMS[f"rnn-{_size}"], joined=True)
SYSTEMS["lsa-80"] = System(("lsa-640",), leading=80)
SYSTEMS["lsa-320"] = System(("lsa-640",), leading=320)
SYSTEMS["best-plain"] = System(("rnn-320", "rnn-640"), joined=True, size=400)
SYSTEMS["best"] = System(("rnn-640", "rnn-320", "rnn-160", "rnn-80"), joined=True, size=400)

# It rates word pairs straight from the text, and has no vectors.
PATTERNS = "pattern-nb"
NAMES = (*SYSTEMS, PATTERNS)
# The systems whose vectors come with the course, and their files in data/models.
KEPT = {"rnn-80": "rnn-80", "rnn-80-uv": "rnn-80", "best": "best", "word2vec": "word2vec"}
# Table 3 keeps the words that all its systems know. Ours share one vocabulary, so it is cut alike.
SHARED_VOCABULARY = 36_000


def counterparts(row: str) -> tuple[str | None, str | None]:
    """For a row of the paper's tables, its method on our text, and our improved network, if any."""
    if not row.startswith("rnn-"):
        return row, None
    rebuilt = row.replace("rnn", "paper")
    return rebuilt if rebuilt in SYSTEMS else None, row
