"""The stored systems: which runs each needs, and how its vectors are made from them."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Run:
    """One training of one method, on this share of the Wikipedia text."""

    method: str
    size: int
    epochs: int = 1
    seed: int = 0
    share: float = 1
    options: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class System:
    """The vectors of these runs side by side, with V too if `joined`, reduced to `size` if set."""

    runs: tuple[str, ...]
    joined: bool = False
    size: int | None = None
    leading: int | None = None  # Keep only so many of the run's dimensions.
    base: str | None = None  # Another system, whose stored vectors stand beside the runs'.

    @property
    def all_runs(self) -> tuple[str, ...]:
        return (SYSTEMS[self.base].all_runs if self.base else ()) + self.runs


RUNS = {
    "rnn-80": Run("rnn", 80, epochs=5),
    "rnn-160": Run("rnn", 160, epochs=2),
    "rnn-320": Run("rnn", 320, epochs=6),
    "rnn-640": Run("rnn", 640, epochs=1),
    "rnn-320-second": Run("rnn", 320, epochs=1, seed=1, share=1 / 2),
    "rnn-80-quarter": Run("rnn", 80, epochs=5, share=1 / 4),
    "rnn-80-sixteenth": Run("rnn", 80, epochs=5, share=1 / 16),
    "skim-light": Run("skim", 224, epochs=5, seed=2, options={"threshold": 5e-4}),
    "skim-heavy": Run("skim", 224, epochs=6, seed=3, options={"threshold": 1e-4}),
    "lsa-640": Run("lsa", 640, options={"sentences": 50}),
    "lsa-320-sentence": Run("lsa", 320, options={"sentences": 1}),
    "cw-50": Run("cw", 50),
    "cw-100": Run("cw", 100),
    "hlbl-50": Run("hlbl", 50, epochs=2),
    "hlbl-100": Run("hlbl", 100, epochs=2),
    "word2vec": Run("word2vec", 320, epochs=5, options={"alpha": 0.075}),
}
COMPOSITE = ("rnn-640", "rnn-320", "rnn-320-second", "rnn-160", "rnn-80", "rnn-80-quarter")
SKIMMING = ("skim-light", "skim-heavy")

SYSTEMS = {name: System((name,)) for name in RUNS if name not in ("rnn-320-second", *SKIMMING)}
SYSTEMS["rnn-1600"] = System(COMPOSITE)
SYSTEMS |= {
    f"{name}-uv": System(system.runs, joined=True)
    for name, system in SYSTEMS.items()
    if name.startswith("rnn")
}
SYSTEMS |= {f"lsa-{size}": System(("lsa-640",), leading=size) for size in (80, 320)}
SYSTEMS["best-plain"] = System(("rnn-320", "rnn-640"), joined=True, size=400)
SYSTEMS["best"] = System(SKIMMING, joined=True, size=400, base="best-plain")
# The length of a base's vectors, where each U and V beside them has length 1.
BASE_LENGTH = 1.5

# It rates word pairs straight from the text, and has no vectors.
PATTERNS = "pattern-nb"
NAMES = (*SYSTEMS, PATTERNS)
# The files in data/models, and the systems whose vectors each holds.
KEPT = {"rnn-80": "rnn-80", "rnn-80-uv": "rnn-80", "best": "best"}
# Table 3 keeps the words that all its systems know. Ours share one vocabulary, so it is cut alike.
SHARED_VOCABULARY = 36_000
