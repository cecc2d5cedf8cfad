"""Finding vectors, models and results, by a stored system's name or by a path."""

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from helpers.errors import WordspaceError, require
from helpers.evaluation import (
    RelationScore,
    Score,
    SimilarityScore,
    load_questions,
    load_relations,
    load_similarity,
    score,
    score_ratings,
)
from helpers.paths import cache_folder, course_folder
from helpers.plumbing.archives import is_archive, load_archive
from helpers.plumbing.files import user_path
from helpers.rnnlm.model import LanguageModel, model_from
from helpers.systems.catalog import KEPT, NAMES, PATTERNS, SYSTEMS
from helpers.vectors import WordVectors, read_vectors


def vectors_path(name: str) -> Path:
    """Where a system's vectors are: with the course, or where `reproduce` left them."""
    if name in KEPT:
        return course_folder("data") / "models" / f"{KEPT[name]}.npz"
    return cache_folder() / "vectors" / f"{name}.npz"


def results_path(name: str, suffix: str) -> Path:
    return course_folder("data") / "results" / f"{name}{suffix}"


def ratings_key(split: str, rating: str) -> str:
    return split if rating == "paper" else f"{split} {rating}"


def system_name(name_or_path: str | Path) -> str | None:
    """The stored system that is meant, if any. `./best` is a file, and `best` the system."""
    name = name_or_path.strip().lower() if isinstance(name_or_path, str) else None
    return name if name in NAMES else None


def _locate(name_or_path: str | Path) -> Path:
    name = system_name(name_or_path)
    path = vectors_path(name) if name else user_path(name_or_path)
    if path.exists():
        return path
    if name in SYSTEMS:
        raise WordspaceError(
            f"Only the answers of {name} are stored, as its vectors are too large. Use"
            f" {', '.join(KEPT)}, or train it with `wordspace reproduce {name}`."
        )
    if name:
        raise WordspaceError(f"{name} has no vectors; it only rates SemEval's word pairs.")
    raise WordspaceError(f"{path}: no such file, and no stored system such as best or rnn-80.")


def load_model(name_or_path: str | Path = "rnn-80") -> LanguageModel:
    """The stored "rnn-80", or a model that `wordspace train` or `LanguageModel.save` wrote."""
    path = _locate(name_or_path)
    return model_from(path, *load_archive(path, "model"))


def load_vectors(
    name_or_path: str | Path = "best", limit: int | None = None, encoding: str = "utf-8"
) -> WordVectors:
    """The first `limit` words of a stored system, a saved model's U, or a vector file."""
    if limit is not None:
        require("--limit", limit, 1, 10**9)
    path = _locate(name_or_path)
    if not is_archive(path):
        return read_vectors(path, limit, encoding)
    header, arrays = load_archive(path, "model", "vectors")
    if header["kind"] == "vectors":
        vectors = WordVectors(header["words"], arrays["vectors"])
    else:
        model, name = model_from(path, header, arrays), system_name(name_or_path)
        vectors = model.joined_vectors() if name and SYSTEMS[name].joined else model.vectors
    return vectors.first(limit) if limit else vectors


@dataclass(frozen=True, eq=False, repr=False)
class Stored:
    """How a stored system was made, and what it answered. Scores are computed when asked for."""

    name: str
    record: dict[str, Any]

    def __repr__(self) -> str:
        return f"Stored({self.name})"

    @cached_property
    def _content(self) -> dict[str, Any]:
        return load_archive(results_path(self.name, ".npz"), "results")[0]

    def answers(self, on: str, shared: bool = False) -> list[str | None]:
        """Its answer to each question of "msr", "generated" or "google", by position."""
        key = f"{on} shared" if shared else on
        if key not in self._content["answers"]:
            raise WordspaceError(f"{self.name} has no stored answers to the questions “{key}”.")
        return self._content["answers"][key]

    def ratings(self, split: str = "test", rating: str = "paper") -> list[np.ndarray]:
        """Its rating of each pair of each SemEval relation, by position.

        `split` is "test" or "train", and `rating` is "paper", "cosine" or "distance".
        """
        key = ratings_key(split, rating)
        if key not in self._content["ratings"]:
            kept = ", ".join(f"“{each}”" for each in self._content["ratings"])
            why = " It has no vectors, and so no offsets." if self.name == PATTERNS else ""
            raise WordspaceError(f"{self.name} has no ratings “{key}”, only {kept}.{why}")
        return [np.array(rated, float) for rated in self._content["ratings"][key]]

    def score(self, on: str = "msr", shared: bool = False) -> Score:
        """`shared` keeps only the 36,000 most frequent words and their questions, as in Table 3."""
        result = score(load_questions(on), self.answers(on, shared))
        return result.where(result.answered) if shared else result

    def semeval(self, split: str = "test", rating: str = "paper") -> RelationScore:
        return score_ratings(load_relations(split), self.ratings(split, rating))

    def similarity(self, on: str = "simlex") -> SimilarityScore:
        """Its score on "simlex" or "wordsim"."""
        test, rated = load_similarity(on), self._content["ratings"].get(on.lower())
        if not rated:
            raise WordspaceError(f"{self.name} has no vectors; it only rates SemEval's word pairs.")
        return test.score(rated[0])


def stored(name: str) -> Stored:
    """A system of the course's tables, such as "rnn-320", "rnn-320-uv" or "lsa-80"."""
    path = results_path(system_name(name) or "", ".json")
    if not path.is_file():
        raise WordspaceError(
            f"No system “{name}” is stored. There are {', '.join(stored_names())}."
        )
    return Stored(path.stem, json.loads(path.read_text("utf-8")))


def stored_names() -> list[str]:
    """The name of every system whose results are stored."""
    return [name for name in NAMES if results_path(name, ".json").is_file()]


def pilots_path(network: str) -> Path:
    return results_path("pilots" if network == "ours" else f"{network}-pilots", ".json")


def pilots(network: str = "ours") -> list[dict[str, Any]]:
    """The short runs that compare the settings of "ours" or "paper", on the development set."""
    return json.loads(pilots_path(network).read_bytes())["pilots"]
