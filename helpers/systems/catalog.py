"""The stored systems: which runs each needs, and how its vectors are made from them."""

from dataclasses import dataclass, field, replace
from typing import Any

from helpers.text.tokens import TOKENIZER_VERSION

CREDIT = "English Wikipedia, by its contributors (CC BY-SA), as `wordspace fetch wikipedia` gets it"


@dataclass(frozen=True)
class Run:
    """One training of one method, on this share of the Wikipedia text.

    `method` is a `Learner`, or a function from a corpus to vectors, as "module:name" in helpers.
    """

    method: str
    size: int
    epochs: int = 1
    seed: int = 0
    share: float = 1
    options: dict[str, Any] = field(default_factory=dict)
    tokenizer: int = TOKENIZER_VERSION


@dataclass(frozen=True)
class System:
    """The vectors of these runs side by side, with V too if `joined`, reduced to `size` if set."""

    runs: tuple[str, ...]
    joined: bool = False
    size: int | None = None
    leading: int | None = None  # Keep only so many of the run's dimensions.


# Chosen by data/tune_rnn.py. Every size has this recipe, and as many epochs.
RECIPE = {"memory": 3.9, "forgetful": 0.3, "W_noise": 0.001, "steps": 64, "focus": 1e-3}
RECIPE |= {"rate": 0.07, "U_share": 0.25, "W_share": 0.0005, "W_every": 8, "decay": 4}
RECIPE |= {"negatives": 64, "draws": 32}
RNN = Run("rnnlm.training:RNN", 80, epochs=2, options=RECIPE)
# Networks with one seed read the text in one order, and so add less to each other when joined.
RNNS = {
    "rnn-80": RNN,
    "rnn-160": replace(RNN, size=160, seed=1),
    "rnn-320": replace(RNN, size=320, seed=2),
    "rnn-640": replace(RNN, size=640, seed=3),
    "rnn-80-quarter": replace(RNN, share=1 / 4),
    "rnn-80-sixteenth": replace(RNN, share=1 / 16),
}
OTHER_SEEDS = {
    "rnn-80-b": replace(RNN, seed=4),
    "rnn-320-b": replace(RNN, size=320, seed=5),
}
SKIMMING = RECIPE | {"skim": 1e-4, "focus": 1, "memory": 3.75, "steps": 32}
SKIMMING |= {"rate": 0.05, "decay": 10, "negatives": 32, "draws": 64}
BACKWARDS = SKIMMING | {"backwards": True, "skim": 5e-4, "memory": 3.85, "rate": 0.07, "decay": 7}
SKIMMERS = {
    "skim-320": replace(RNN, size=320, epochs=8, seed=6, options=SKIMMING),
    "skim-320-backwards": replace(RNN, size=320, epochs=4, seed=7, options=BACKWARDS),
}

# The stored rivals were trained on these tokens. On Wikipedia, today's are almost the same.
RIVALS_TOKENIZER = 1
RIVALS = {
    "lsa-640": Run("rivals.latent_semantics:lsa", 640, options={"sentences": 50}),
    "lsa-320-sentence": Run("rivals.latent_semantics:lsa", 320, options={"sentences": 1}),
    "cw-50": Run("rivals.ranking:CollobertWeston", 50),
    "cw-100": Run("rivals.ranking:CollobertWeston", 100),
    "hlbl-50": Run("rivals.log_bilinear:HLBL", 50, epochs=2),
    "hlbl-100": Run("rivals.log_bilinear:HLBL", 100, epochs=2),
    "word2vec": Run("rivals.word2vec:word2vec", 320, epochs=5, options={"alpha": 0.075}),
}
# No stored system needs these. They can be reproduced by name, so their checkpoints go on.
UNSTORED = {
    "rnn-320-second": Run("rnnlm.training:RNN", 320, seed=1, share=1 / 2),
    "skim-light": Run("rnnlm.skimming:SkimmingRNN", 224, 5, 2, options={"threshold": 5e-4}),
    "skim-heavy": Run("rnnlm.skimming:SkimmingRNN", 224, 6, 3, options={"threshold": 1e-4}),
}
RUNS = {
    **RNNS,
    **OTHER_SEEDS,
    **SKIMMERS,
    **{name: replace(run, tokenizer=RIVALS_TOKENIZER) for name, run in RIVALS.items()},
    **UNSTORED,
}
COMPOSITE = ("rnn-640", "rnn-320", "rnn-320-b", "rnn-160", "rnn-80", "rnn-80-b")

SYSTEMS = {name: System((name,)) for name in RUNS} | {"rnn-1600": System(COMPOSITE)}
SYSTEMS |= {f"{name}-uv": replace(SYSTEMS[name], joined=True) for name in (*RNNS, "rnn-1600")}
SYSTEMS |= {f"lsa-{size}": System(("lsa-640",), leading=size) for size in (80, 320)}
SYSTEMS["best-plain"] = System(("rnn-320", "rnn-640"), joined=True, size=400)
SYSTEMS["best"] = System(("rnn-640", *SKIMMERS), joined=True, size=400)

# It rates word pairs straight from the text, and has no vectors.
PATTERNS = "pattern-nb"
NAMES = (*SYSTEMS, PATTERNS)
# The files in data/models, and the systems whose vectors each holds.
KEPT = {"rnn-80": "rnn-80", "rnn-80-uv": "rnn-80", "best": "best"}
# Table 3 keeps the words that all its systems know. Ours share one vocabulary, so it is cut alike.
SHARED_VOCABULARY = 36_000
