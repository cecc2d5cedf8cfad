"""What an explorer shows, in the types of JSON."""

import io
import json
from base64 import b64encode
from collections.abc import Iterator
from typing import Any

from matplotlib.axis import Tick
from matplotlib.figure import Figure
from matplotlib.text import Text
from PIL import Image

from helpers.explorers import Explorer, Trainer

STAGES = 8  # Of a trainer's run.


def frames_of(explorer: Explorer) -> Iterator[dict[str, Any]]:
    """One frame, or for a trainer its whole run."""
    yield _frame(explorer) | {"done": 0}
    if isinstance(explorer, Trainer):
        for done in explorer.in_stages(STAGES):
            yield _frame(explorer) | {"done": done}
        if explorer.problem:
            yield _frame(explorer)


def _frame(explorer: Explorer) -> dict[str, Any]:
    if explorer.problem:
        return {"status": explorer.problem}
    if explorer.figure.view is not None:
        return {"status": explorer.status, "map": json.loads(explorer.figure.view.content)}
    picture = io.BytesIO()
    Image.open(io.BytesIO(explorer.image.value)).save(picture, "webp", lossless=True, method=2)
    return {
        "status": explorer.status,
        "picture": f"data:image/webp;base64,{b64encode(picture.getvalue()).decode()}",
        "lettering": _lettering(explorer.figure),
    }


def _lettering(figure: Figure) -> str:
    """What is written in the picture, for a screen reader. The numbers along its axes are not."""
    ticks = {label for tick in figure.findobj(Tick) for label in tick.findobj(Text)}
    texts = [
        text for text in figure.findobj(Text) if text.get_visible() and text.get_text().strip()
    ]
    told = [text for text in texts if text not in ticks or any(map(str.isalpha, text.get_text()))]
    return "; ".join(" ".join(text.get_text().split()) for text in told)
