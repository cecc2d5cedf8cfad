"""GPT-2's input layer as word vectors. It needs the `gpt2` extra, but no PyTorch."""

import json
import os
import re
from pathlib import Path

import numpy as np

from helpers.errors import WordspaceError
from helpers.vectors.word_vectors import WordVectors

MODEL = "openai-community/gpt2"


def gpt2_vectors() -> WordVectors:
    """The tokens that are a space and lower-case letters, roughly from frequent to rare."""
    try:
        from huggingface_hub import hf_hub_download
        from safetensors import safe_open
    except ImportError:
        raise WordspaceError(
            'GPT-2 needs an extra: run pip install ".[gpt2]" in the course\'s folder, with the'
            " Python that runs this notebook."
        ) from None
    try:
        offline = os.environ.get("WORDSPACE_OFFLINE", "") not in ("", "0")
        tokens, weights = (
            hf_hub_download(MODEL, name, local_files_only=offline)
            for name in ("vocab.json", "model.safetensors")
        )
    except Exception as error:  # The hub's client lets its HTTP library's own errors through.
        raise WordspaceError(
            f"GPT-2 (550 MB) could not be had from huggingface.co ({type(error).__name__}). Run"
            " `wordspace fetch gpt2` with a network, and without WORDSPACE_OFFLINE."
        ) from None
    rows = json.loads(Path(tokens).read_text(encoding="utf-8"))
    # GPT-2's vocabulary writes a leading space as Ġ.
    words = sorted((token for token in rows if re.fullmatch("Ġ[a-z]+", token)), key=rows.get)
    with safe_open(weights, framework="numpy") as file:
        table = file.get_slice("wte.weight")
        matrix = np.vstack([table[rows[word] : rows[word] + 1] for word in words])
    return WordVectors([word[1:] for word in words], matrix)
