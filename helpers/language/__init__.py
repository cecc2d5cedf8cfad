"""Artificial languages: a grammar, the sentences it makes, and their exact probabilities."""

from helpers.language.language import Language, frank, read_language
from helpers.language.notation import Word
from helpers.language.sentences import Sentences

__all__ = ["Language", "Sentences", "Word", "frank", "read_language"]
