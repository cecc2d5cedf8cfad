"""Make the README's animation, from JupyterLab in a real browser.

python -m tests.browser.animation
"""

import io
import tempfile
from pathlib import Path

import nbformat
from PIL import Image, ImageOps

from tests.browser.driver import jupyter_lab
from tests.refresh import METADATA

OUT = Path(__file__).resolve().parents[2] / "docs" / "sliders.gif"
CELL = """from helpers import explorers
from helpers.language import frank
from helpers.reservoir import Experiment

explorers.self_organization(Experiment(frank()))"""
# A slider's label, and the fraction of its length to drag it to.
MOVES = [("k", 0.2), ("k", 0.06), ("k", 0.35), ("n", 0.6), ("n", 1), ("η", 0), ("η", 0.5)]


def frames(folder):
    cells = [nbformat.v4.new_code_cell(CELL)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=METADATA), folder / "a.ipynb")
    with jupyter_lab(folder, size=(1200, 1000)) as lab, lab.open("a.ipynb") as notebook:
        notebook.run_all()
        (explorer,) = notebook.explorers()
        yield explorer.box.screenshot()
        for label, fraction in MOVES:
            explorer.drag(explorer.slider(label), fraction)
            assert not notebook.errors()
            yield explorer.box.screenshot()


def main():
    with tempfile.TemporaryDirectory() as folder:
        shots = [Image.open(io.BytesIO(png)).convert("RGB") for png in frames(Path(folder))]
    shots = [ImageOps.expand(shot, 12, "white") for shot in shots]
    palette = shots[0].quantize(128, Image.Quantize.FASTOCTREE)
    first, *rest = (shot.quantize(palette=palette, dither=Image.Dither.NONE) for shot in shots)
    first.save(OUT, save_all=True, append_images=rest, duration=[2400] + [1200] * len(rest), loop=0)
    print(f"{OUT.name}: {len(shots)} frames, {OUT.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main()
