"""The container of models, vectors and checkpoints: a zip of NumPy arrays and a JSON header."""

import json
import zipfile
import zlib
from pathlib import Path
from typing import Any

import numpy as np

from helpers.errors import WordspaceError
from helpers.files import open_bytes, replacing

VERSION = 1
LARGEST_CONTENT = 8 << 30


def is_archive(path: Path) -> bool:
    """Whether the file starts as a zip does, even if its end is lost."""
    with open_bytes(path) as file:
        return file.read(4) == b"PK\x03\x04"


def save_archive(
    path: Path, header: dict[str, Any], arrays: dict[str, np.ndarray], *, compact: bool = False
) -> None:
    """`compact` keeps each matrix with a row per word as int8, with a scale for each row."""
    content: dict[str, Any] = dict(arrays)
    for name, matrix in arrays.items():
        if compact and matrix.ndim == 2 and name != "W":
            scale = np.maximum(np.abs(matrix).max(axis=1) / 127, 1e-30).astype(np.float32)
            content[name] = np.rint(matrix / scale[:, None]).astype(np.int8)
            content[f"{name}_scale"] = scale
    text = json.dumps({"format": "wordspace", "version": VERSION} | header, ensure_ascii=False)
    content["header"] = np.frombuffer(text.encode(), np.uint8)
    with replacing(path) as file:
        (np.savez_compressed if compact else np.savez)(file, **content)


def load_archive(path: Path, *kinds: str) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
    """The header and the arrays of a file of one of these kinds."""
    if not is_archive(path):
        raise WordspaceError(f"{path}: this is not a Wordspace {kinds[0]}.")
    try:
        with path.open("rb") as file, np.load(file, allow_pickle=False) as content:
            if sum(entry.file_size for entry in content.zip.infolist()) > LARGEST_CONTENT:
                raise WordspaceError(f"{path}: it unpacks to more than the limit of 8 GB.")
            header = json.loads(content["header"].tobytes()) if "header" in content else {}
            if header.get("version", 0) > VERSION:
                raise WordspaceError(
                    f"{path}: it has format version {header['version']}, from a newer Wordspace."
                    f" This one reads up to version {VERSION}: upgrade it to open the file."
                )
            if header.get("kind") not in kinds:
                raise WordspaceError(f"{path}: this is not a Wordspace {kinds[0]}.")
            arrays = {name: content[name] for name in content.files if name != "header"}
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, TypeError, MemoryError):
        raise WordspaceError(
            f"{path}: the file is truncated or damaged. Copy it again, or train it again."
        ) from None
    for name in [name for name in arrays if f"{name}_scale" in arrays]:
        arrays[name] = arrays[name] * arrays.pop(f"{name}_scale")[:, None]
    return header, arrays
