"""Answering the 8000 questions, beside gensim: `python -m tests.benchmarks.scoring [VECTORS]`."""

import sys
import tracemalloc
from time import process_time

from gensim.models import KeyedVectors
from threadpoolctl import threadpool_limits

from helpers.evaluation import Questions, answer, load_questions
from helpers.vectors import WordVectors


def compare_scoring(vectors: WordVectors, questions: Questions) -> dict[str, float]:
    """CPU seconds on one thread, without compilation. Both start from the plain matrix."""
    peer = KeyedVectors(vectors.matrix.shape[1])
    peer.add_vectors(list(vectors.words), vectors.matrix)
    with threadpool_limits(1):
        answer(vectors.first(1000), questions)
        tracemalloc.start()
        answer(WordVectors(vectors.words, vectors.matrix), questions)
        megabytes = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()

        started = process_time()
        ours = answer(WordVectors(vectors.words, vectors.matrix), questions)
        between = process_time()
        theirs = [
            peer.most_similar([b, c], [a], topn=1)[0][0]
            if all(word in peer for word in (a, b, c, d))
            else None
            for a, b, c, d in questions
        ]
        ended = process_time()
    return {
        "seconds": between - started,
        "gensim_seconds": ended - between,
        "times_faster": (ended - between) / (between - started),
        "different_answers": sum(x != y for x, y in zip(ours, theirs, strict=True)),
        "extra_megabytes": megabytes,
    }


if __name__ == "__main__":
    from helpers.systems import load_vectors

    chosen = load_vectors(sys.argv[1] if sys.argv[1:] else "best")
    print(f"{chosen}; the target is 40 times faster, with no different answer")
    for name, value in compare_scoring(chosen, load_questions("msr")).items():
        print(f"{name:20}{value:8.2f}")
