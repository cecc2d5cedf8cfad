"""Recipes: all that decides a run, which its record keeps and its checkpoint is checked by."""

import sys
from collections.abc import Iterable
from typing import Any

Recipe = dict[str, Any]

# A recipe without one of these is from before it was recorded, when it had this value.
UNRECORDED: Recipe = {"tokenizer": 1, "pilot": True, "memory": 0, "focus": 1, "draws": 1}
UNRECORDED |= {"U_share": 0.4, "W_share": 0.02, "W_every": 1, "W_noise": 0.01}
UNRECORDED |= {"forgetful": 0, "skim": 1, "backwards": False}
_CONSTANTS: dict[str, Recipe] = {
    "corpus": {"PASSAGE": 64, "HELD_OUT_SHARE": 0.05, "HELD_OUT_WORDS": 30_000},
    "loop": {"CHUNK_WORDS": 8192, "CHUNK_VOCABULARIES": 4},
    "learner": {"NOISE_POWER": 0.75, "FIRST_SCALE": 0.01},
    "kernels": {"MEAN_KEPT": 0.9, "SQUARE_KEPT": 0.99},
    "training": {"W_SIZE": 80, "W_BOOST": 5, "STREAMS": 128},
    "skimming": {"W_DIAGONAL": 3, "W_SLOWING": 0.1},
    "ranking": dict(
        WINDOW=5, MIDDLE=2, HIDDEN=96, BATCH=512, IMPOSTORS=32, B_SCALE=0.5, U_SCALE=0.1
    ),
    "log_bilinear": dict(CONTEXT=5, BATCH=1024, PILOT_WORDS=10**7, POWER_STEPS=4, C_SCALE=0.5),
    "latent_semantics": dict(POWER_STEPS=4, EXTRA_COLUMNS=40, COUNT_POWER=0.25),
}
UNRECORDED |= {f"{m}.{name}": x for m, named in _CONSTANTS.items() for name, x in named.items()}
# Limits, and constants that decide only the speed or that the text's checksum covers.
IDLE = ("MOST_", "LARGEST_", "SECONDS_", "DOCUMENTS_AT_ONCE", "BLOCK", "VOCABULARY", "TOKENIZER_")


def constants(modules: Iterable[str]) -> Recipe:
    """Every number that these modules name in capitals, so that none can be forgotten."""
    return {
        f"{module.rpartition('.')[2]}.{name}": value
        for module in modules
        for name, value in vars(sys.modules[module]).items()
        if name.isupper() and isinstance(value, int | float) and not name.startswith(IDLE)
    }


def differences(recorded: Recipe, recipe: Recipe) -> list[str]:
    """Where a checkpoint's recipe or a model's record is not `recipe`."""
    then = UNRECORDED | recorded
    return [
        f"{key} {then.get(key)}, now {now}" for key, now in recipe.items() if then.get(key) != now
    ]
