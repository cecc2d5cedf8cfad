"""Artificial languages: a grammar, the sentences it makes, and their exact probabilities."""

from helpers.language.language import Language, frank, read_language
from helpers.language.sentences import Sentences

__all__ = ["Language", "Sentences", "frank", "read_language"]
