"""The training loop of every neural model: shuffling, learning rate schedule, checkpoints."""

import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
from threadpoolctl import ThreadpoolController
from tqdm import tqdm

from helpers.errors import WordspaceError, require
from helpers.plumbing.cancelling import give_way
from helpers.training.checkpoints import Checkpoint, load_checkpoint
from helpers.training.learner import Learner

MAX_THREADS = 256
SECONDS_BETWEEN_CHECKPOINTS = 180
# Weight decay passes over the whole vocabulary once a chunk, so chunks grow with the vocabulary.
CHUNK_WORDS, CHUNK_VOCABULARIES = 8192, 4


class TrainingLoop:
    """Trains a `Learner`, in chunks of text that each depend only on the seed and on their number.

    So the arrays and the count of chunks done are all that a checkpoint needs.
    """

    def __init__(self, learner: Learner, threads: int = 1) -> None:
        require("The number of threads", threads, 1, MAX_THREADS)
        self.learner, self.threads = learner, threads
        self.epochs, self.seed = learner.recipe.epochs, learner.recipe.seed
        self.passages = learner.corpus.training_passages
        self.epoch_words = int(np.diff(self.passages).sum())
        chunk = max(CHUNK_WORDS, CHUNK_VOCABULARIES * len(learner.corpus.words))
        self.epoch_chunks = max(1, self.epoch_words // chunk)
        self.chunks = self.epochs * self.epoch_chunks
        self.done, self.seconds, self.cpu_seconds = 0, 0.0, 0.0
        self._shuffled: tuple[int, list[np.ndarray]] = (-1, [])
        self._blas = ThreadpoolController()

    @property
    def finished(self) -> bool:
        return self.done == self.chunks

    @property
    def words(self) -> int:
        """How many tokens it has read so far."""
        return self.done * self.epoch_words // self.epoch_chunks

    def step(self) -> float:
        """One chunk on each thread, updating the same arrays (Hogwild). Returns the mean loss."""
        clock, cpu_clock = time.perf_counter(), time.process_time()
        epoch, first = divmod(self.done, self.epoch_chunks)
        if self._shuffled[0] != epoch:
            order = np.random.default_rng([self.seed, 1, epoch]).permutation(self.passages)
            self._shuffled = epoch, np.array_split(order, self.epoch_chunks)
        parts = self._shuffled[1][first : first + self.threads]
        numbers = range(self.done, self.done + len(parts))
        with self._blas.limit(limits=1), ThreadPoolExecutor(self.threads) as pool:
            loss = float(np.mean(list(pool.map(self._learn, numbers, parts))))
            # Weight decay follows the learning rate's schedule. These shares add up to 1.
            share = 2 * sum(map(self._lr_scale, numbers)) / self.chunks
            for name, weight_decay in self.learner.decay.items():
                factor = np.float32(np.exp(-weight_decay * share))
                blocks = np.array_split(self.learner.arrays[name], self.threads)
                list(pool.map(np.multiply, blocks, [factor] * self.threads, blocks))
        self.done += len(parts)
        self.seconds += time.perf_counter() - clock
        self.cpu_seconds += time.process_time() - cpu_clock
        return loss

    def _lr_scale(self, number: int) -> float:
        """The learning rate's schedule: linear, from 1 at the first chunk to 0 at the last."""
        return 1 - (number + 0.5) / self.chunks

    def _learn(self, number: int, passages: np.ndarray) -> float:
        rng = np.random.default_rng([self.seed, 2, number])
        return self.learner.learn(self.learner.corpus.join(passages), self._lr_scale(number), rng)

    def run(self, checkpoint: Path | None = None, label: str = "Training") -> None:
        """Train to the end, going on from `checkpoint` if it exists and keeping it up to date."""
        if checkpoint and checkpoint.exists():
            self.resume(checkpoint)
        saved = time.monotonic()
        total = self.epochs * self.epoch_words
        bar = tqdm(None, label, total, initial=self.words, unit_scale=True, disable=None)
        try:
            # On a thread of its own, a step always ends, even when an interrupt arrives.
            with bar, ThreadPoolExecutor(1) as worker:
                while not self.finished:
                    give_way()
                    bar.set_postfix(loss=f"{worker.submit(self.step).result():.3f}", refresh=False)
                    bar.update(self.words - bar.n)
                    due = time.monotonic() - saved > SECONDS_BETWEEN_CHECKPOINTS
                    if checkpoint and (due or self.done % self.epoch_chunks == 0):
                        self._save(checkpoint)
                        saved = time.monotonic()
        except KeyboardInterrupt:
            if checkpoint:
                self._save(checkpoint)
            raise

    def plan(self) -> dict[str, Any]:
        """Everything that decides the result on one thread: the method, its recipe and the text."""
        learner, corpus = self.learner, self.learner.corpus
        text = {"text": corpus.checksum, "tokenizer": corpus.tokenizer}
        return {"method": learner.method} | asdict(learner.recipe) | text

    def differences(self, record: dict[str, Any]) -> list[str]:
        """Where the record of a checkpoint or a model is not of this run."""
        return [
            f"{key} {record.get(key)}, now {now}"
            for key, now in self.plan().items()
            if record.get(key) != now
        ]

    def record(self) -> dict[str, Any]:
        """The plan, and what the run has taken so far."""
        return (
            self.plan()
            | self.learner.corpus.record()
            | {
                "words_read": self.words,
                "threads": self.threads,
                "seconds": self.seconds,
                "cpu_seconds": self.cpu_seconds,
            }
        )

    def _save(self, path: Path) -> None:
        position = self.done, self.seconds, self.cpu_seconds
        Checkpoint(self.plan(), position, self.learner.arrays).save(path)

    def resume(self, path: Path) -> None:
        checkpoint = load_checkpoint(path)
        if changed := self.differences(checkpoint.plan):
            raise WordspaceError(
                f"{path}: this checkpoint is of another run ({'; '.join(changed)}). Repeat its"
                " text and settings, or delete it to start afresh."
            )
        self.learner.arrays.update(checkpoint.arrays)
        self.done, self.seconds, self.cpu_seconds = checkpoint.position
