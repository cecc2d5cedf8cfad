"""Word vectors: the type, and the files that hold it."""

from helpers.vectors.word_vectors import WordVectors

__all__ = ["WordVectors"]
