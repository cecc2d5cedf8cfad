"""Copies of the course to work in: with the solutions, or without them for students."""

from pathlib import Path

import nbformat

from helpers.errors import WordspaceError
from helpers.files import open_bytes, replacing
from helpers.paths import course_folder


def student_edition(path: Path) -> bytes:
    """A course file without its solution cells and their outputs."""
    if path.suffix != ".ipynb":
        return path.read_bytes()
    notebook = nbformat.read(path, as_version=4)
    notebook.cells = [c for c in notebook.cells if "solution" not in c.metadata.get("tags", [])]
    return f"{nbformat.writes(notebook)}\n".encode()


def copy_course(folder: Path, student: bool = False) -> tuple[list[str], list[str]]:
    """Copy the notebooks and the grammar. Return the names copied, and those kept as changed."""
    if folder.resolve() == course_folder("notebooks"):
        raise WordspaceError(f"{folder} holds the course's originals. Choose another folder.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise WordspaceError(f"{folder}: cannot be made a folder ({error.strerror}).") from None
    copied, kept = [], []
    originals = [*course_folder("notebooks").glob("*.ipynb"), *course_folder("data").glob("*.pcfg")]
    for original in sorted(originals, key=lambda path: path.name):
        editions = original.read_bytes(), student_edition(original)
        copy = folder / original.name
        if copy.exists():
            with open_bytes(copy) as file:
                if file.read() not in editions:
                    kept.append(copy.name)
                    continue
        with replacing(copy) as file:
            file.write(editions[student])
        copied.append(copy.name)
    return copied, kept
