"""Real text, as the language model and its rivals read it."""

from helpers.text.corpus import Corpus
from helpers.text.sources import read_corpus, sotu, wikipedia
from helpers.text.tokens import tokenize

__all__ = ["Corpus", "read_corpus", "sotu", "tokenize", "wikipedia"]
