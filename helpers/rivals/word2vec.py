"""word2vec, by gensim: the method that came next, trained on the same tokens."""

from collections.abc import Iterator

import numpy as np

from helpers.errors import WordspaceError
from helpers.text import Corpus
from helpers.vectors import WordVectors


class _Text:
    """gensim reads its text once an epoch, so a generator will not do."""

    def __init__(self, corpus: Corpus) -> None:
        self.words, self.tokens = np.array(corpus.words, object), corpus.training

    def __iter__(self) -> Iterator[list[str]]:
        for start in range(0, len(self.tokens), 1000):
            yield self.words[self.tokens[start : start + 1000]].tolist()


def word2vec(
    corpus: Corpus, size: int, epochs: int, seed: int, threads: int, **options: float
) -> WordVectors:
    """The continuous bag of words, with negative sampling."""
    try:
        from gensim.models import Word2Vec
    except ModuleNotFoundError:
        raise WordspaceError("The word2vec row needs gensim: `pip install gensim`.") from None
    model = Word2Vec(vector_size=size, min_count=0, seed=seed, workers=threads, **options)
    model.build_vocab_from_freq(dict(zip(corpus.words, corpus.counts.tolist(), strict=True)))
    model.train(_Text(corpus), total_words=len(corpus.tokens), epochs=epochs)
    return WordVectors(corpus.words, model.wv[list(corpus.words)])
