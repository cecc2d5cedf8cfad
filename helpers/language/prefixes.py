"""Exact next-word probabilities, summed over every parse of every possible continuation.

This is Jelinek and Lafferty's left-to-right method, on many sentences of one length at once.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import SuperLU, splu

from helpers.language.notation import Rule, Word
from helpers.language.sentences import Sentences

CHART_SIZE = 4_000_000  # numbers held for one batch of sentences


class PrefixParser:
    """Symbols are numbered: the words, then a symbol for nothing, the root, and the rest."""

    def __init__(self, rules: Sequence[Rule], words: Sequence[str]) -> None:
        self.vocabulary, nothing, self.root = len(words), len(words), len(words) + 1
        head, left, right, weight = _pairs(rules, words)
        size = self.size = int(head.max()) + 1

        # Rules that yield no words are folded into their parents, so that every symbol yields some.
        empty = np.eye(1, size, nothing)[0]
        for _ in range(100_000):
            before, empty = empty, np.bincount(head, weight * empty[left] * empty[right], size)
            empty[nothing] = 1
            if np.array_equal(before, empty):
                break
        full = np.where(empty > 1 - 1e-12, 0, 1 - empty)
        weight = weight / np.where(full > 0, full, 1)[head]
        # The root keeps only its pair, since a sentence of no words is drawn again.
        single = weight * (head != self.root)
        pair = np.where(head == self.root, 1, weight * full[left] * full[right])

        def matrix(values: np.ndarray, rows: np.ndarray, columns: np.ndarray) -> sparse.csr_array:
            return sparse.csr_array((values, (rows, columns)), shape=(size, size))

        chains = matrix(single * full[left] * empty[right], head, left)
        chains += matrix(single * empty[left] * full[right], head, right)
        self.upwards = _closure(chains)
        self.leftwards = _closure((chains + matrix(pair, head, left)).T)
        self.head, self.left, self.right, pair = (a[pair > 0] for a in (head, left, right, pair))
        each, shape = np.arange(len(pair)), (size, len(pair))
        self.to_head = sparse.csr_array((pair, (self.head, each)), shape=shape)
        self.to_right = sparse.csr_array((pair, (self.right, each)), shape=shape)

    def probabilities(self, sentences: Sentences) -> np.ndarray:
        """P(token | the tokens before it in its sentence), for every token."""
        result = np.zeros(len(sentences.tokens))
        for length in np.unique(sentences.lengths):
            starts = sentences.starts[sentences.lengths == length]
            batch = max(1, CHART_SIZE // (length * (length * len(self.head) + self.size)))
            for first in range(0, len(starts), batch):
                places = starts[first : first + batch, None] + np.arange(length)
                tokens = sentences.tokens[places]
                for t, predicted in enumerate(self.predictions(tokens)):
                    result[places[:, t]] = predicted[np.arange(len(tokens)), tokens[:, t]]
        return result

    def predictions(self, tokens: np.ndarray) -> Iterator[np.ndarray]:
        """For each position, each sentence's probabilities for the word that comes there."""
        count, length = tokens.shape
        each = np.arange(count)
        awaited = np.zeros((self.size, count))
        awaited[self.root] = 1
        begun = np.zeros((length, len(self.head), count))  # a rule's head starts at word i
        halves = []  # halves[j][i]: a rule's left part yields words i to j
        for j in range(length):
            starting = self.leftwards.solve(awaited)
            yield starting[: self.vocabulary].T
            if j == length - 1:
                return
            begun[j] = starting[self.head]
            # Dividing by the word's probability makes everything conditional on the words so far.
            chance = starting[tokens[:, j], each]
            found = np.zeros((self.size, count))
            found[tokens[:, j], each] = np.divide(1, chance, out=np.zeros(count), where=chance > 0)
            halves.append(np.zeros((j + 1, len(self.head), count)))
            whole = np.zeros((j, len(self.head), count))  # both parts yield words i to j
            for i in range(j, -1, -1):
                inside = self.upwards.solve(found)
                halves[j][i] = inside[self.left]
                if i:
                    whole[:i] += halves[i - 1] * inside[self.right]
                    found = self.to_head @ whole[i - 1]
            awaited = self.to_right @ (begun[: j + 1] * halves[j]).sum(axis=0)


def _pairs(rules: Sequence[Rule], words: Sequence[str]) -> list[np.ndarray]:
    """The grammar with exactly two symbols on the right of each rule: head, left, right, weight."""
    ids: dict[object, int] = {Word(word): i for i, word in enumerate(words)}
    nothing, root = ids[()], ids[None] = len(words), len(words) + 1

    def number(symbol: object) -> int:
        return ids.setdefault(symbol, len(ids))

    pairs = [(root, number(rules[0].head), len(words) - 1, 1.0)]
    for r, (symbol, body, weight, _) in enumerate(rules):
        head, parts = number(symbol), [*map(number, body), nothing, nothing][: max(2, len(body))]
        for i, part in enumerate(parts[:-2]):
            pairs.append((head, part, number((r, i)), weight))
            head, weight = number((r, i)), 1.0
        pairs.append((head, parts[-2], parts[-1], weight))
    return [np.array(column) for column in zip(*pairs, strict=True)]


def _closure(step: sparse.sparray) -> SuperLU:
    """Applies I + step + step² + ..., the sum over chains of any length."""
    # Without pivoting nothing cancels, so what the grammar forbids comes out as exactly 0.
    system = (sparse.eye_array(step.shape[0]) - step).tocsc()
    return splu(system, "MMD_AT_PLUS_A", diag_pivot_thresh=0, options={"SymmetricMode": True})
