"""Each notebook's recordings, kept in the user's cache until its code or the course changes."""

import json
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import Any

import nbformat
from filelock import FileLock
from tqdm import tqdm

import helpers
from helpers.datasets import fetch
from helpers.errors import WordspaceError
from helpers.paths import cache_folder, course_folder
from helpers.vectors.hub import HUB_MODELS
from wordspace.routes.trimming import Notebooks
from wordspace.site.blocks import has_controls, page_name
from wordspace.site.recording import recorder
from wordspace.site.recording.running import cells_to_run
from wordspace.temporary_folders import staging_folder

RECORDINGS = "recordings"
MAX_PROCESSES = 4
MAX_MINUTES = 30  # For one notebook.
# Without GPT-2 or the encoder, a notebook shows their stored results. That saves the download.
SETTINGS = {"HF_HUB_OFFLINE": "1", "OPENBLAS_NUM_THREADS": "1", "PYTHONUTF8": "1"}

Recordings = dict[str, dict[str, Any]]  # A notebook's, by the ids of their cells.


def write_recordings(notebooks: Notebooks, site: Path) -> dict[str, Recordings]:
    """Put the explorers' recordings into the site. One that cannot be recorded is left out."""
    scripts = {path: _script(path, notebook) for path, notebook in notebooks.items()}
    paths = [path for path in scripts if scripts[path].cells]
    with ThreadPoolExecutor(min(os.cpu_count() or 1, MAX_PROCESSES)) as pool:
        written = pool.map(lambda path: _write(path, scripts[path], site), paths)
        progress = tqdm(written, "Recording the explorers", len(paths), unit="notebook")
        return {path: {} for path in notebooks} | dict(zip(paths, progress, strict=True))


def _warn(path: str, which: str, cause: object) -> None:
    tqdm.write(f"{path}: {which} stays a still picture. {cause}", sys.stderr)


def _script(path: str, notebook: nbformat.NotebookNode) -> nbformat.NotebookNode:
    """The cells to run. An explorer that lacks its data would not show what the text describes."""
    cells = deepcopy(cells_to_run(notebook.cells))
    for cell in filter(has_controls, cells):
        tags = cell.metadata.get("tags", [])
        needs = {tag.removeprefix("needs-") for tag in tags if tag.startswith("needs-")}
        try:
            for name in needs - HUB_MODELS.keys():
                fetch(name)
        except WordspaceError as error:
            _warn(path, f"the explorer of {cell.id}", error)
            cell.outputs = []
    return nbformat.v4.new_notebook(cells=cells_to_run(cells))


def _write(path: str, script: nbformat.NotebookNode, site: Path) -> Recordings:
    """Copy the notebook's recordings from the cache, where they are made if need be."""
    # The stored outputs count too: they change with any file of the lecturer's that it reads.
    content = [(c.id, c.source, c.outputs, c.metadata.get("record")) for c in script.cells]
    key = sha256(json.dumps([_course_version(), content]).encode()).hexdigest()[:16]
    place = f"{RECORDINGS}/{page_name(path)}"
    folder = cache_folder() / place / key
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.parent / "lock"):
        if not folder.is_dir() and (fault := _record(path, script, folder)):
            _warn(path, "each explorer", fault)
            return {}
        shutil.copytree(folder, site / place, ignore=shutil.ignore_patterns(recorder.INDEX))
        index = json.loads((folder / recorder.INDEX).read_bytes())
    found = {}
    for cell, recording in index.items():
        if "fault" in recording:
            _warn(path, f"the explorer of {cell}", recording["fault"])
        else:
            found[cell] = recording | {"folder": place, "cell": cell}
    return found


def _record(path: str, script: nbformat.NotebookNode, folder: Path) -> str:
    """Run the recorder, in place of the notebook's earlier recordings. Return what went wrong."""
    for earlier in folder.parent.glob(f"*/{recorder.INDEX}"):
        shutil.rmtree(earlier.parent)
    with staging_folder(folder.parent) as scratch:
        arguments = scratch / "script.ipynb", scratch / "recordings"
        nbformat.write(script, arguments[0])
        arguments[1].mkdir()
        try:
            run = subprocess.run(
                [sys.executable, "-m", recorder.__name__, *arguments],
                cwd=(course_folder("notebooks") / path).parent,
                env=os.environ | SETTINGS,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                timeout=60 * MAX_MINUTES,
            )
        except subprocess.TimeoutExpired:
            return f"The notebook was stopped after {MAX_MINUTES} minutes."
        if run.returncode:
            return run.stderr.strip().rpartition("\n")[2] or "Python was stopped."
        arguments[1].replace(folder)
    return ""


@cache
def _course_version() -> str:
    """A checksum of all else that decides what an explorer shows."""
    folders = Path(helpers.__file__).parent, Path(__file__).parent
    sources = "*.py", "*.txt"  # The list of masked words is one of the latter.
    code = [path for folder in folders for kind in sources for path in folder.rglob(kind)]
    data = [path for path in course_folder("data").rglob("*") if path.is_file()]
    libraries = [version(name) for name in ("matplotlib", "numpy", "scipy")]
    models = [model.is_fetched for model in HUB_MODELS.values()]
    checksum = sha256(str([libraries, models]).encode())
    for path in sorted([*code, *data]):
        checksum.update(path.read_bytes())
    return checksum.hexdigest()
