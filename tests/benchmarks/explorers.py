"""Each explorer's moves, in the kernel: `python -m tests.benchmarks.explorers [03 09]`.

A move is one change of one control from the opening settings, until its picture is encoded and
saved. A slider or menu goes to both ends and to random places, and a box gets each text of the Try
list. A redraw is one plain figure of 72 labelled points, saved as PNG. Both are in CPU time.
"""

import io
import os
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stdout
from statistics import median

import nbformat
import numpy as np
from matplotlib.figure import Figure

from helpers.explorers.controls import readout
from helpers.paths import course_folder
from wordspace.site.blocks import has_controls
from wordspace.site.recording.running import explorers_of

RANDOM_PLACES = 3


def seconds(work, *arguments, **options):
    start = time.process_time()
    work(*arguments, **options)
    return time.process_time() - start


def redraw():
    figure, points = Figure((9, 4.5)), np.random.default_rng(0).random((72, 2))
    ax = figure.add_subplot()
    ax.scatter(*points.T)
    for number, point in enumerate(points):
        ax.annotate(f"word {number}", point)
    figure.savefig(io.BytesIO(), format="png")


def moves(name, control, steps, random):
    """The trait that a reader changes, and its new values."""
    if control.has_trait("options"):
        last = len(control.options) - 1
        places = [0, last, *random.integers(last + 1, size=RANDOM_PLACES).tolist()]
        return "index", [place for place in dict.fromkeys(places) if place != control.index]
    if control.has_trait("max"):
        return "value", random.integers(control.min, control.max, RANDOM_PLACES).tolist()
    return "value", [step[name] for step in steps if isinstance(step, dict) and name in step]


def timed(explorer, steps):
    """Seconds for each move, by what was moved. A move that only brings a message is left out."""
    explorer._ipython_display_()  # As in a notebook, where each move also saves a still picture.
    found, random = {}, np.random.default_rng(0)
    for name, control in explorer.controls.items():
        trait, values = moves(name, control, steps, random)
        for value in values:
            took = seconds(setattr, control, trait, value)
            if not explorer.problem:
                found[f"{control.description} = {readout(control)[:25]}"] = took
        explorer.reset()
    explorer.close()
    return found


def measure(path):
    """Each explorer's name, and its moves in redraws."""
    os.chdir(path.parent)
    cells, results = nbformat.read(path, 4).cells, {}
    with redirect_stdout(io.StringIO()):
        explorers = explorers_of(cells)
        unit = median(seconds(redraw) for _ in range(7))
        for cell in reversed([cell for cell in cells if cell.id in explorers]):
            found = timed(explorers[cell.id], cell.metadata.get("record", []))
            results[f"{path.name[:2]}, {cell.id}"] = {move: s / unit for move, s in found.items()}
    assert len(results) == sum(map(has_controls, cells)), f"{path.name} lacks a download."
    return dict(reversed(results.items()))


def main(numbers):
    paths = sorted(course_folder("notebooks").glob("[0-9]*.ipynb"))
    paths = [path for path in paths if not numbers or path.name[:2] in numbers]
    usual, slowest = [], []
    print(f"{'Explorer':14}Usual  Slowest, in redraws")
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for results in pool.map(measure, paths):
            for name, found in results.items():
                worst = max(found, key=found.get)
                usual.append(median(found.values()))
                slowest.append(found[worst])
                print(f"{name:14}{usual[-1]:5.2f}  {slowest[-1]:5.2f}  {worst}", flush=True)
    print(f"A usual move, the median of {len(usual)} explorers: {median(usual):.2f} (0.5 or less)")
    print(f"The slowest move: {max(slowest):.1f} (3 or less)")


if __name__ == "__main__":
    main(sys.argv[1:])
