"""The pretrained models that the course takes from Hugging Face, each at one fixed revision."""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from helpers.errors import WordspaceError, first_cause
from helpers.plumbing.extras import EXTRAS, missing_extra


@dataclass(frozen=True)
class HubModel:
    """`name` is that of its extra, and what `wordspace fetch` calls it."""

    name: str
    title: str
    repository: str
    revision: str
    file_names: tuple[str, ...]
    megabytes: int

    def files(self, names: Sequence[str] = ()) -> dict[str, Path]:
        """Where each of its files is, downloaded if need be."""
        try:
            for package in EXTRAS[self.name]:  # Without one, the download would be in vain.
                import_module(package)
        except ImportError:
            raise missing_extra(self.name, self.title) from None
        return {name: self._file(name) for name in names or self.file_names}

    def folder(self) -> Path:
        """The folder that holds its files, downloaded if need be."""
        return self.files()[self.file_names[0]].parent

    @property
    def is_fetched(self) -> bool:
        """Whether it can be used with no download."""
        if not all(map(find_spec, EXTRAS[self.name])):
            return False
        return all(map(self._cached, self.file_names))

    def _cached(self, name: str) -> Path | None:
        from huggingface_hub import try_to_load_from_cache

        cached = try_to_load_from_cache(self.repository, name, revision=self.revision)
        return Path(cached) if isinstance(cached, str) else None

    def _file(self, name: str) -> Path:
        from huggingface_hub import hf_hub_download

        from helpers.datasets.transfer import OFFLINE, is_offline  # It imports requests: slow.

        # Even for a file that it has, the download may go to the network, and wait for it.
        if cached := self._cached(name):
            return cached
        offline = is_offline()
        try:
            return Path(
                hf_hub_download(
                    self.repository, name, revision=self.revision, local_files_only=offline
                )
            )
        except Exception as error:  # The hub's client lets its HTTP library's own errors through.
            cause = OFFLINE if offline else first_cause(error)
            raise WordspaceError(
                f"{self.title} ({self.megabytes} MB) could not be had from huggingface.co: {cause}."
                f" With a network, run `wordspace fetch {self.name}`."
            ) from None


GPT2_MODEL = HubModel(
    name="gpt2",
    title="GPT-2",
    repository="openai-community/gpt2",
    revision="607a30d783dfa663caf39e06633721c8d4cfcd7e",
    file_names=("vocab.json", "model.safetensors"),
    megabytes=550,
)
ENCODER_MODEL = HubModel(
    name="encoder",
    title="The sentence encoder",
    repository="sentence-transformers/all-MiniLM-L6-v2",
    revision="1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    file_names=("vocab.txt", "model.safetensors"),
    megabytes=91,
)
HUB_MODELS = {model.name: model for model in (GPT2_MODEL, ENCODER_MODEL)}
