"""Training a stored system again, and writing its results."""

import json
import time
from dataclasses import asdict, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from helpers.archives import save_archive
from helpers.evaluation import answer, load_questions, load_relations, rate
from helpers.files import check_writable, replacing
from helpers.paths import cache_folder
from helpers.rivals import patterns
from helpers.rivals.latent_semantics import lsa
from helpers.rivals.log_bilinear import HLBL
from helpers.rivals.ranking import CollobertWeston
from helpers.rivals.word2vec import word2vec
from helpers.rnnlm import LanguageModel
from helpers.rnnlm.skimming import SkimmingRNN
from helpers.rnnlm.training import RNN, trained_model
from helpers.systems.catalog import BASE_LENGTH, KEPT, PATTERNS, RUNS, SHARED_VOCABULARY, SYSTEMS
from helpers.systems.store import load_vectors, results_path, stored, vectors_path
from helpers.text import Corpus, wikipedia
from helpers.training.loop import Training
from helpers.vectors import WordVectors
from helpers.vectors.joining import principal_components, side_by_side

LEARNERS = {"rnn": RNN, "skim": SkimmingRNN, "cw": CollobertWeston, "hlbl": HLBL}
CREDIT = "English Wikipedia, by its contributors (CC BY-SA), as `wordspace fetch wikipedia` gets it"


def _checkpoint(run: str) -> Path:
    return cache_folder() / "training" / f"{run}.npz"


def drop_checkpoints(names: list[str]) -> None:
    for system in (SYSTEMS[name] for name in names if name in SYSTEMS):
        for run in system.all_runs:
            _checkpoint(run).unlink(missing_ok=True)
        if system.base:
            vectors_path(system.base).unlink(missing_ok=True)


class Workshop:
    """Makes systems from the Wikipedia text. A run goes on from its checkpoint in the cache."""

    def __init__(self, threads: int = 1) -> None:
        self.threads = threads
        self.questions = {name: load_questions(name) for name in ("msr", "generated", "google")}
        self.relations = {split: load_relations(split) for split in ("test", "train")}
        self._runs: dict[str, tuple[LanguageModel | WordVectors, dict[str, Any]]] = {}

    @cached_property
    def corpus(self) -> Corpus:
        return wikipedia()

    def reproduce(self, name: str) -> dict[str, Any]:
        """Rewrite a system's record and answers, and return the record."""
        for path in (results_path(name, ".json"), vectors_path(name)):
            check_writable(path, make_folder=True)
        record: dict[str, Any] = {"command": f"wordspace reproduce {name}", "text": CREDIT}
        answers = {}
        if name == PATTERNS:
            rated = {
                s: patterns.rate_by_patterns(self.corpus, r) for s, r in self.relations.items()
            }
            ratings = {split: values for split, (values, _) in rated.items()}
            record |= {"settings": patterns.SETTINGS, "pairs_found": rated["test"][1]}
        else:
            self._save_vectors(name)
            vectors = load_vectors(name)  # What is scored is what was saved, rounding and all.
            for on, questions in self.questions.items():
                answers[on] = answer(vectors, questions)
                if on != "google":
                    answers[f"{on} shared"] = answer(vectors.first(SHARED_VOCABULARY), questions)
            ratings = {split: rate(vectors, each) for split, each in self.relations.items()}
            record |= {
                "dimensions": vectors.matrix.shape[1],
                "with_V": SYSTEMS[name].joined,
                "runs": {run: self._run(run)[1] for run in SYSTEMS[name].runs},
                "king - man + woman": [w for w, _ in vectors.analogy("man", "king", "woman", 10)],
            }
            if base := SYSTEMS[name].base:
                runs = stored(base).record["runs"] | record["runs"]
                record |= {"runs": runs, "base": base, "base_length": BASE_LENGTH}
        listed = {split: [r.round(5).tolist() for r in each] for split, each in ratings.items()}
        content = {"kind": "results", "answers": answers, "ratings": listed}
        save_archive(results_path(name, ".npz"), content, {}, compact=True)
        with replacing(results_path(name, ".json")) as file:
            file.write(json.dumps(record, indent=1).encode() + b"\n")
        return record

    def _save_vectors(self, name: str) -> None:
        system, matrices = SYSTEMS[name], []
        for run in system.runs:
            made, record = self._run(run)
            if isinstance(made, WordVectors):
                matrices.append(made.matrix[:, : system.leading])
            elif KEPT.get(name) == run:
                replace(made, record=record | {"credit": CREDIT}).save(
                    vectors_path(run), compact=True
                )
                return
            else:
                matrices += [made.U.T, made.V] if system.joined else [made.U.T]
        matrix = side_by_side(matrices, centre=system.joined)
        if system.base:
            if not vectors_path(system.base).exists():
                self.reproduce(system.base)
            matrix = np.hstack([BASE_LENGTH * load_vectors(system.base).unit, matrix])
        if system.size:
            matrix = principal_components(matrix, system.size)
        header = {"kind": "vectors", "words": self.corpus.words, "credit": CREDIT}
        save_archive(vectors_path(name), header, {"vectors": matrix}, compact=True)

    def _run(self, name: str) -> tuple[LanguageModel | WordVectors, dict[str, Any]]:
        if name not in self._runs:
            made, record = self._train(name)
            self._runs[name] = made, asdict(RUNS[name]) | record
        return self._runs[name]

    def _train(self, name: str) -> tuple[LanguageModel | WordVectors, dict[str, Any]]:
        run, clock = RUNS[name], time.process_time()
        corpus = self.corpus.first(round(run.share * len(self.corpus.tokens)))
        if run.method in LEARNERS:
            learner = LEARNERS[run.method](corpus, run.size, run.seed, **run.options)
            training = Training(learner, run.epochs, self.threads)
            check_writable(_checkpoint(name), make_folder=True)
            training.run(_checkpoint(name), name)
            if isinstance(learner, SkimmingRNN):  # It has no perplexity on unskimmed text.
                return learner.model(), training.record()
            if isinstance(learner, RNN):
                model = trained_model(learner, training)
                return model, model.record
            return learner.vectors(), training.record()
        if run.method == "lsa":
            vectors = lsa(corpus, run.size, run.seed, **run.options)
        else:
            vectors = word2vec(corpus, run.size, run.epochs, run.seed, self.threads, **run.options)
        return vectors, {"words": len(corpus.tokens), "cpu_seconds": time.process_time() - clock}
